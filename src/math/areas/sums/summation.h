// A range of indices, the sum of a polynomial over it, and the product of a ratio of polynomials.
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

std::optional<Expr> sum_of_polynomial(const Range& sum);

// Rational factors give gammas, and powers give sums in the exponent.
std::optional<Expr> closed_product(const Range& product, const Scope& scope);
Expr in_factorials(const Expr& e);  // gamma(n + 1) and gamma(n + 1/2), for a reader.

}  // namespace reckon
