// Laurent series by arithmetic on their coefficients.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// Coefficients by rising exponent of the distance t from the point, which is 1/x at infinity. They may hold log(t).
using Expansion = std::map<Rational, Expr>;

// The terms of f below t^order, for small t > 0. Nothing if f needs more than whole powers of t, if a coefficient that
// is divided by may be 0, or if the work is long.
std::optional<Expansion> power_series(const Expr& f, const Expr& t, long order);

}  // namespace reckon
