// What completing squares shows about an equation f = 0 that is quadratic in two unknowns.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// The c for which f + c is most likely a product. A hyperbola's is the product of its asymptotes.
Expr constant_completing_product(const Expr& f, const Exprs& unknowns);

// A bound on the size of x at the real points of an ellipse. It is infinite for any other curve.
double reach_of_ellipse(const Expr& f, const Expr& x, const Expr& y);

}  // namespace reckon
