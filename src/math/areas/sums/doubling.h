// Products of cos or cosh of an angle that each step doubles or halves.
#pragma once

#include "math/areas/sums/summation.h"

namespace reckon {

// The upper bound may be inf. The formula holds wherever it has a value.
std::optional<Expr> product_by_doubling(const Range& product);

}  // namespace reckon
