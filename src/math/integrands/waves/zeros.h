// A rational function of one wave, whose denominator splits only with roots.
#pragma once

#include "math/integrands/waves/problem.h"

namespace reckon::wave_family {

// For simple poles at the zeros of quadratics and of binomials with parameters.
std::optional<Expr> integral_by_zeros(const Expr& form, const Problem& problem);

}  // namespace reckon::wave_family
