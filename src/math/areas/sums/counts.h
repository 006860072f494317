// Symbols in the upper bound of a sum or product are counts: whole numbers, from 0 up. What its formula needs of them.
#pragma once

#include "math/areas/sums/fold.h"

namespace reckon {

constexpr Heads kStepFunctions = "abs sign heaviside piecewise floor ceil min max mod";

// An index that the range is sure to reach, and at which the term as written has no value.
std::optional<Expr> pole_in_reach(const Fold& q);

// All that a formula needs in order to be the total: whole bounds, a range that is not reversed and that passes no
// pole, and parameters at which the formula has a value and the sum converges.
struct Needs {
  Exprs stated;
  Exprs tacit;
};
Needs needs_of(const Fold& q, const Expr& formula);

}  // namespace reckon
