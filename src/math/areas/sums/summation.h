// Closed forms of sums and products. Each is a proposal, to be checked.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

struct Range {
  Expr term;
  Expr k;
  Expr low;
  Expr high;

  Exprs parameters() const { return symbols_except(list({term, low, high}), k); }
  Range up_to(const Expr& last) const { return {term, k, low, last}; }
  Range at(const Substitution& values) const {
    return {substitute(term, values), k, substitute(low, values), substitute(high, values)};
  }
};

Expr term_ratio(const Range& sum);  // Of each term to the one before.

std::optional<Expr> sum_of_polynomial(const Range& sum);
std::optional<Expr> sum_by_telescoping(const Range& sum);  // Of a ratio of polynomials.
std::optional<Expr> sum_by_giac(const Range& sum);
// For a sum in one whole-number parameter: fits the ratio of its consecutive values.
std::optional<Expr> sum_by_fitting(const Range& sum, const Scope& scope);

// Rational factors give gammas, and powers give sums in the exponent.
std::optional<Expr> closed_product(const Range& product, const Scope& scope);
Expr in_factorials(const Expr& e);  // gamma(n + 1) and gamma(n + 1/2), for a reader.

}  // namespace reckon
