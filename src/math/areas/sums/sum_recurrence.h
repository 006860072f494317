// The linear recurrence of a sum whose term and bounds both hold a count n.
#pragma once

#include "math/areas/sums/finite_totals.h"

namespace reckon {

// The sum of weights[j]*S(n + j) is `push`, for each n from `least` on. The last weight is 1, and the others have
// values there.
struct SumRecurrence {
  Exprs weights;
  Expr push;  // It is 0 unless the order is 1 and the bounds are lines.
  long least;
};

// The count is whole and not negative. The bounds are lines in it, or the upper one holds the floor of a line.
std::optional<SumRecurrence> recurrence_of_sum(const SimilarTerms& terms, const Expr& n);

}  // namespace reckon
