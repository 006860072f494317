// The conditions that the steps of a solution leave on the parameters, made plain.
#pragma once

#include "math/term/scope.h"
#include "math/term/truth.h"
#include "math/term/walk.h"

namespace reckon {

// A condition that holds for just the same allowed values: `true` or `false` where that is derived.
Expr plainer(const Expr& condition, const Scope& scope);
Exprs fewest_conditions(Exprs conditions, const Scope& scope);  // Without those that the others imply.
Exprs needs_in(const Expr& condition);                          // Its conjuncts, and none for `true`.
// With the values put in. A comparison that then has no value is false.
Expr condition_at(const Expr& condition, const Substitution& values);

// Of a condition whose only symbol is x, at a constant that may be a decimal.
Truth holds_at(const Expr& condition, const Expr& x, const Expr& place, const Scope& scope);
Expr need_to_be_real(const Expr& value);

// Whether it asks for an equation that fails at each sample. This only chooses which of two right answers is given: the
// one where the condition holds, or the one where it does not.
bool seldom_holds(const Expr& condition, const Scope& scope);
bool has_count(const Expr& e);  // A whole number that a method has brought in.

}  // namespace reckon
