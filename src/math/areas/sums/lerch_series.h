// Series of rational functions and powers of the index, times a geometric factor or a wave.
#pragma once

#include "math/areas/sums/series_parts.h"
#include "math/arith/polynomial_roots.h"

namespace reckon {

// Of a part whose kernel is 1 or a power of a line. Fails as `unable` for any other.
Expr sum_by_lerch(const SeriesPart& part, const Expr& k, Premises& premises);

Expr sum_by_euler(const SeriesPart& part, const Expr& k, Premises& premises);  // Its kernel is harmonic(k + c).

// A function of k whose step from k to k + 1 is the rational function, in polygammas.
Expr rational_antidifference(const Expr& rational, const Expr& k, Premises& premises);

// Of an irreducible polynomial, in radicals. A pair that looks complex is written with i.
Exprs radical_roots(const Expr& polynomial, const Expr& k, const Scope& scope);

}  // namespace reckon
