// Whether an infinite sum converges.
#pragma once

#include "math/areas/sums/summation.h"
#include "math/evidence/acceleration.h"

namespace reckon {

// How a sum with no parameters diverges, from the form of its term. `unclear` if no divergence is derived.
Tail derived_divergence(const Range& sum);
// Of a sum over all the whole numbers, from its two halves.
Tail of_both_halves(Tail up, Tail down);

// What its parameters must satisfy for the terms to shrink geometrically, if that depends on them.
Exprs ratio_test_conditions(const Range& sum);
bool fails_ratio_test(const Range& sum, const Scope& scope);  // For all the values that are allowed.

}  // namespace reckon
