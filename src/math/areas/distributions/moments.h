// Means of X^s*exp(t*X), from the table's formulas.
#pragma once

#include "math/areas/distributions/variables.h"

namespace reckon::chance {

struct Moment {
  Expr value;
  Exprs conditions;  // On the parameters. Under them the mean of the absolute value is finite too.
};

// Of a polynomial in such terms of independent variables. Nothing for any other f, or if a term may have no mean.
std::optional<Moment> by_moments(const Expr& f, const Variables& variables, const Scope& scope);

Expr variance_of(const Distribution& d);  // The formula, for orders that exist.

// Such a polynomial that is nowhere below abs(f).
std::optional<Expr> majorant(const Expr& f, const Variables& variables);

}  // namespace reckon::chance
