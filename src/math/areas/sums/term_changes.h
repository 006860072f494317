// Extrapolation trusts the early terms of a series. Those of 1/(k^2 + 2^(k - 500)) or ceil(k/100)/k^3 mislead it.
#pragma once

#include "math/areas/sums/summation.h"

namespace reckon {

struct TermChanges {
  double last = 0;          // About how many terms come before they take their final form.
  bool slow_steps = false;  // They keep changing form, too seldom for a short run of them to show it.
};

TermChanges term_changes(const Range& sum);  // Of an infinite sum with no parameters.

}  // namespace reckon
