// atanh(u) and acoth(u) have one slope, but the first is real for |u| < 1, and the second for |u| > 1.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// Of the two, each term takes the one that is real where f is, for positive parameters and if possible a positive x.
Expr with_real_inverses(const Expr& antiderivative, const Expr& f, const Expr& x);

// Whether it is free of x, or a product with a root whose slope is 0, as sqrt(x^2)/x is.
bool is_piecewise_constant(const Expr& e, const Expr& x);

}  // namespace reckon
