// One far coefficient of the series of a ratio of polynomials.
#pragma once

#include "math/arith/truncated_series.h"

namespace reckon {

// Of a ratio of polynomials in x alone, with a few products for each bit of the index.
Rational coefficient_by_halving(const Expr& f, const Expr& x, Integer index);

bool is_rational_in(const Expr& f, const Expr& x);     // Built from rational numbers and x alone.
double degree_bound_in(const Expr& f, const Expr& x);  // Of the numerator and the denominator of such a ratio.

}  // namespace reckon
