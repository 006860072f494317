// Enclosures over a whole ball for functions that Arb serves well only at a point.
#pragma once

#include "math/term/ball.h"

namespace reckon {

// Of the call at these arguments, or nothing if its usual enclosure will do. With `analytic` it is finite only where
// the function is holomorphic.
std::optional<Ball> enclose_over_region(const Expr& call, const std::vector<Ball>& arguments, bool analytic);

}  // namespace reckon
