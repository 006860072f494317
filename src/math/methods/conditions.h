// Whether a condition holds at a point or over a range.
#pragma once

#include "math/term/scope.h"
#include "math/term/truth.h"
#include "math/term/walk.h"

namespace reckon {

// Exactly, wherever the proofs reach. An ordering of values that are not real, or not defined, does not hold.
Truth holds_exactly(const Expr& condition, const Substitution& values, const Scope& scope);
// Whether an inequality that is linear in x is known to hold strictly between the bounds.
bool holds_between(const Expr& condition, const Expr& x, const Expr& low, const Expr& high, const Scope& scope);
// The constant bounds on x that a conjunction states outright; infinite where it states none.
std::pair<Expr, Expr> stated_bounds(const Exprs& conditions, const Expr& x);

}  // namespace reckon
