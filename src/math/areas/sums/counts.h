// Symbols in the upper bound of a sum or product are counts: whole numbers, from 0 up. What its formula needs of them.
#pragma once

#include "math/areas/sums/summation.h"
#include "math/language/legacy.h"

namespace reckon {

constexpr Heads kStepFunctions = "abs sign heaviside piecewise floor ceil min max mod";

// Whether some count reverses the range. A formula holds down to the empty range, and no further.
bool may_overshoot(const Range& range);
// Adds the tacit conditions: that the symbols in the bounds are whole, and that the range is not reversed.
void record_counts(const Args& a, const Range& range);
// Whoever rounds a symbol in a bound does not take it for a whole number, so that does not go without saying.
Exprs wholeness_of_rounded_symbols(const Args& a);

}  // namespace reckon
