// What it means for a decimal to be right.
#pragma once

#include "math/term/ball.h"
#include "math/term/expr.h"

namespace reckon {

// Each decimal in `rounded` shows only digits of the constant in its place in `exact`, and all else is the same.
// The certificate, if `exact` has another shape, is `exact` regrouped in the shape of `rounded`.
Expr rounds_to(const Expr& exact, const Expr& rounded);

// Whether every point of the ball has the digits shown. `shown` is a real decimal, one times i, or a sum of the two. A
// part that it leaves out must lie below the last digit of the other part.
bool has_digits(const Ball& value, const Expr& shown);

}  // namespace reckon
