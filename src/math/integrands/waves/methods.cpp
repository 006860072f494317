#include "math/integrands/waves/methods.h"

namespace reckon {

std::optional<Expr> by_wave_family(const Expr& /*f*/, const Expr& /*x*/, Integrator& /*integrator*/) {
  return std::nullopt;
}

}  // namespace reckon
