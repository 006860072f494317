// The relations by which a special function solves its differential equation.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// An equal expression, in which the derivatives of Bessel's, Airy's and hypergeometric functions of x are reduced to
// the fewest. What is left of an equation then cancels as a ratio of polynomials does.
Expr with_fewest_special_functions(const Expr& e, const Expr& x);

}  // namespace reckon
