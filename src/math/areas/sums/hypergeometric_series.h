// Series whose kernel is a product of gammas, factorials and binomials of lines with whole slopes.
#pragma once

#include "math/areas/sums/series_parts.h"

namespace reckon {

// Each fails as `unable` if it does not apply.
Expr sum_by_contiguity(const SeriesPart& part, const Expr& k, Premises& premises);  // In familiar functions.
Expr sum_as_hyper(const SeriesPart& part, const Expr& k, Premises& premises);       // As hyper(...).

// The greatest common divisor of those slopes.
long shared_slope(const Expr& kernel, const Expr& k);

}  // namespace reckon
