#include "math/integrands/rational/methods.h"

namespace reckon {

std::optional<Expr> by_rationalising(const Expr& /*f*/, const Expr& /*x*/, Integrator& /*integrator*/) {
  return std::nullopt;
}

}  // namespace reckon
