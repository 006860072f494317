// The set of real values of one unknown at which a condition holds.
#pragma once

#include "math/evidence/check.h"
#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

struct Region {
  Expr condition;  // Intervals and points, joined by `or`.
  Exprs inside;    // A point of each piece.
  bool complete = true;
  Exprs divisors = {};  // In the parameters, and taken to be nonzero.
};

// The condition can change only where a side of it vanishes or changes form, so one point decides each stretch between.
// The `excluded` expressions must not vanish. Fails with `unable` if those places cannot be found and put in order.
Region solve_condition(const Expr& condition, const Expr& x, const Scope& scope, const Exprs& excluded = {});

// With each comparison false where a part of it is not real, or has no value.
Expr where_real(const Expr& condition, const Expr& x);

}  // namespace reckon
