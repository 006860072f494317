// Closed forms and numerical values of sums and products. Each closed form is a proposal, to be checked.
#pragma once

#include "math/evidence/acceleration.h"
#include "math/term/scope.h"

namespace reckon {

struct Range {
  Expr term;
  Expr k;
  Expr low;
  Expr high;

  Exprs parameters() const { return symbols_except(list({term, low, high}), k); }
};

std::optional<Expr> sum_of_polynomial(const Range& sum, const Scope& scope);
std::optional<Expr> sum_as_zeta(const Range& sum, const Scope& scope);  // Of (k + a)^-s, where s is not a number.
std::optional<Expr> sum_by_giac(const Range& sum, const Scope& scope);
// For a sum in one whole-number parameter: fits the ratio of its consecutive values.
std::optional<Expr> sum_by_fitting(const Range& sum, const Scope& scope);
// An infinite sum whose ratio of terms is rational, as hyper(...).
std::optional<Expr> sum_as_hypergeometric(const Range& sum, const Scope& scope);

// Rational factors give gammas, and powers give sums in the exponent.
std::optional<Expr> closed_product(const Range& product, const Scope& scope);
Expr in_factorials(const Expr& e);  // gamma(n + 1) and gamma(n + 1/2), for a reader.

// Of an infinite sum with no parameters.
Tail tail_of(const Range& sum);
bool diverges_by_integral_test(const Range& sum,
                               const Scope& scope);  // For logarithmic terms, whose tail is too close to call.
std::optional<Ball> sum_numerically(const Range& sum, long digits, const Scope& scope);
// What its parameters must satisfy for the terms to shrink geometrically, if that depends on them.
Exprs ratio_test_conditions(const Range& sum);

}  // namespace reckon
