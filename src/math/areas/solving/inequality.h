// The set of real values of one unknown at which a condition holds.
#pragma once

#include "math/evidence/check.h"
#include "math/term/walk.h"

namespace reckon {

struct Region {
  Expr condition;  // Intervals and points, joined by `or`.
  Exprs inside;    // A point of each piece.
  bool complete = true;
};

// The condition can change only where a side of it vanishes or changes form, so one point decides each stretch between.
// The `excluded` expressions must not vanish. Fails with `unable` if those places cannot be found and put in order.
Region solve_condition(const Expr& condition, const Expr& x, const Exprs& excluded = {});

// Exactly, wherever the proofs reach. An ordering of values that are not real, or not defined, does not hold.
Truth holds_exactly(const Expr& condition, const Substitution& values);

// The condition with each comparison false that does not stay real at these values.
Expr where_real(const Expr& condition, const Substitution& values);

// Whether an inequality that is linear in x is known to hold strictly between the bounds.
bool holds_between(const Expr& condition, const Expr& x, const Expr& low, const Expr& high);

// The constant bounds on x that a conjunction states outright; infinite where it states none.
std::pair<Expr, Expr> stated_bounds(const Exprs& conditions, const Expr& x);

}  // namespace reckon
