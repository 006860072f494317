// Series that are known as sums over all the whole numbers. Each takes the tails of a range, which may make up such a
// sum only together, and fails as `unable` if it does not apply.
#pragma once

#include "math/areas/sums/series_parts.h"

namespace reckon {

Expr sum_by_mirrored_poles(const Exprs& tails, const Expr& k, Premises& premises);  // Waves times rational functions.
Expr sum_of_neumann_series(const Exprs& tails, const Expr& k);  // The index is the order of besselj or besseli.

// Of a term whose k runs over all the whole numbers.
Expr sum_by_bessel_addition(const Expr& term, const Expr& k);

}  // namespace reckon
