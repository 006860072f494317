#include "math/integrands/common/integrator.h"

namespace reckon {

std::optional<Expr> Integrator::substituting(const Expr& g, const Expr& t, const Expr& value) {
  const std::optional<Expr> found = integral(g, t);
  return found ? std::optional(substitute(*found, t, value)) : std::nullopt;
}

}  // namespace reckon
