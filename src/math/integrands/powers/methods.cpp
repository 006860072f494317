#include "math/integrands/powers/methods.h"

namespace reckon {

std::optional<Expr> by_simpler_variable(const Expr& /*f*/, const Expr& /*x*/, Integrator& /*integrator*/) {
  return std::nullopt;
}
std::optional<Expr> by_lowering_powers(const Expr& /*f*/, const Expr& /*x*/, Integrator& /*integrator*/) {
  return std::nullopt;
}
std::optional<Expr> by_gauss_or_appell(const Expr& /*f*/, const Expr& /*x*/, Integrator& /*integrator*/) {
  return std::nullopt;
}

}  // namespace reckon
