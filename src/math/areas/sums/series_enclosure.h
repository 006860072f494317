// Enclosures of infinite sums that account for every term. Nothing here is an estimate.
#pragma once

#include "math/arith/enclose.h"
#include "math/term/scope.h"

namespace reckon {

// An error of 2^-bits of the larger of the value and 2^log_scale.
struct SeriesGoal {
  long bits;
  double log_scale;
};

// Over k = 0, 1, 2, ..., of a term with no other symbol. That there is one shows that the series converges. The ball is
// wider than the goal only if rounding or an integral fell short.
std::optional<Ball> enclose_series(const Expr& written, const Expr& k, const SeriesGoal& goal, const Scope& scope);

double log_size_of_terms(const Expr& term, const Expr& k);  // A first guess at the scale.

}  // namespace reckon
