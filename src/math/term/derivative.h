#pragma once

#include "math/term/expr.h"

namespace reckon {

// Holds wherever the expression is smooth: the derivative of sign(x) is 0. An unknown function f gives f'.
// Fails with `unable` if a function has no rule for the argument that holds x.
Expr derivative(const Expr& e, const Expr& x);
Expr derivative(Expr e, const Expr& x, long times);

}  // namespace reckon
