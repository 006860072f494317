// The digits of a minimum of the sum of squares, in ball arithmetic on the exact data.
#pragma once

#include "math/areas/fitting/solution.h"

namespace reckon::fitting {

// Newton's method from values that are near it, or from any for a linear model. Fails with `unable` if it finds no
// strict minimum, and then names the parameters that the data do not fix.
Solution refine(const Problem& problem, const std::vector<double>& near, long digits);

// Whether a box about the values holds just one stationary point, which is a minimum and has their digits.
Check test_minimum(const Problem& problem, const Exprs& values, long digits);

}  // namespace reckon::fitting
