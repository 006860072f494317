#include "math/integrands/elliptic/methods.h"

namespace reckon {

std::optional<Expr> by_elliptic_reduction(const Expr& /*f*/, const Expr& /*x*/, Integrator& /*integrator*/) {
  return std::nullopt;
}
std::optional<Expr> by_elliptic_waves(const Expr& /*f*/, const Expr& /*x*/, Integrator& /*integrator*/) {
  return std::nullopt;
}

}  // namespace reckon
