// One coefficient of a series with rational coefficients, by FLINT.
#pragma once

#include "math/term/walk.h"

namespace reckon {

constexpr long kHighestSeriesIndex = 2000;  // The check then takes some seconds.

// By arithmetic on truncated series. Nothing if a part has other coefficients, or is no Laurent series.
std::optional<Rational> coefficient_by_series(const Expr& f, const Expr& x, long index);

// Of a ratio of polynomials in x alone, with a few products for each bit of the index.
Rational coefficient_by_halving(const Expr& f, const Expr& x, Integer index);

bool is_rational_in(const Expr& f, const Expr& x);     // Built from rational numbers and x alone.
double degree_bound_in(const Expr& f, const Expr& x);  // Of the numerator and the denominator of such a ratio.

}  // namespace reckon
