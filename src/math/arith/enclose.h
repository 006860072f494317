// Evaluates an expression in ball arithmetic. What has no value, or no rule, gives a ball that is not finite.
#pragma once

#include "math/term/ball.h"
#include "math/term/truth.h"
#include "math/term/walk.h"

namespace reckon {

using Point = std::vector<std::pair<Expr, Ball>>;  // A later entry hides an earlier one.

// With `analytic`, the result is finite only if the expression is holomorphic on the whole of the given balls.
Ball enclose(const Expr& e, const Point& point = {}, bool analytic = false);
Point to_point(const Substitution& values);
Point with(Point point, const Expr& x, Ball value);
Truth holds(const Expr& condition, const Point& point);  // An ordering of numbers that are not real does not hold.

// Raises the precision until the result has `bits` correct bits, or is that close to 0, or `most` is reached.
Ball accurately(const std::function<Ball()>& compute, long bits, long most = 4096);
double to_double(const Expr& constant);  // Infinite for inf; NaN if it has no real value.

}  // namespace reckon
