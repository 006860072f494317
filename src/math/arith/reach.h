// Limits that only time sets. They are stated for the default timeout, and a longer one moves them out.
#pragma once

#include <algorithm>
#include <cmath>

#include "math/term/effort.h"
#include "math/term/scope.h"

namespace reckon {

// At least 1: a short timeout ends as out_of_time, and does not make a number too large.
inline double time_over_default() {
  constexpr double kDefaultSeconds = 30;
  return std::max(Budget{deadline()}.seconds_left() / kDefaultSeconds, 1.0);
}

// The size in reach now, for work whose time grows as this power of the size.
inline size_t size_in_reach(size_t by_default, double cost_exponent) {
  return static_cast<size_t>(static_cast<double>(by_default) * std::pow(time_over_default(), 1 / cost_exponent));
}

}  // namespace reckon
