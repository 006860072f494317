// Hypergeometric terms, whose ratio to the term before is a ratio of polynomials.
#pragma once

#include "math/areas/sums/premises.h"
#include "math/methods/gosper.h"

namespace reckon {

// The term at x + 1 over the term at x, as meromorphic functions, if that is a ratio of polynomials in x.
std::optional<Expr> shift_ratio(const Expr& term, const Expr& x);

// An identity between meromorphic functions says something of the terms only where they are continuous. That is
// wherever they have values, but for a binomial whose top is a negative whole number.
void need_continuous_terms(const Range& sum, Premises& premises);

// The fewest steps from `end` in this direction that lead to a place where the ratio of polynomials has no pole.
std::optional<long> steps_off_pole(const Expr& ratio, const Expr& k, const Expr& end, int direction);

Expr falling_binomial(const Expr& top, long bottom);  // As a polynomial.

}  // namespace reckon
