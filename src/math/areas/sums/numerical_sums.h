// What the values of its terms suggest of an infinite sum with no parameters. None of it is rigorous.
#pragma once

#include "math/areas/sums/summation.h"
#include "math/evidence/acceleration.h"

namespace reckon {

Tail sampled_tail(const Range& sum);
std::optional<Estimate> sum_numerically(const Range& sum, long digits, const Scope& scope);  // If it converges.

}  // namespace reckon
