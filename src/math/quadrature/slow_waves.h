// Waves whose amplitude has no quick series, as in sin(z)/(1 + log(z)).
#pragma once

#include "math/quadrature/tails.h"

namespace reckon {

// For a sum of amplitudes times waves exp(i*w*z), each w a real constant other than 0.
std::optional<FarPart> far_part_by_parts(const Expr& f, const Expr& z, const Expr& start, const QuadratureGoal& goal);

}  // namespace reckon
