#include "math/integrands/transcendental/methods.h"

namespace reckon {

std::optional<Expr> by_transcendental_family(const Expr& /*f*/, const Expr& /*x*/, Integrator& /*integrator*/) {
  return std::nullopt;
}

}  // namespace reckon
