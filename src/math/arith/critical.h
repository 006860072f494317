// Where a formula may have a pole, a jump, a kink or the edge of its domain, and what it is between those places.
#pragma once

#include <set>

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

constexpr Heads kSteps = "sign heaviside piecewise floor ceil";

// Expressions in x, at whose zeros that may happen.
Exprs critical_parts(const Expr& e, const Expr& x);

bool has_branches(const Expr& e);      // Of the outermost function or power. Poles alone make none.
bool has_cut_in_plane(const Expr& e);  // Some part has branches in a complex symbol, which no samples cover.
// Along a real x, a part that is written with i can cross its cut only at a zero of one of these.
Exprs sides_of_cuts(const Expr& e, const Expr& x);

// Replaces abs, sign, floor, piecewise and their kin by the smooth formula that holds around the given values.
Expr smooth_around(const Expr& e, const Expr& x, const Substitution& values);

std::set<Expr> denominator_factors(const Expr& e);  // Those with symbols.
Expr nonzero(const Expr& factor);                   // As it reads best: n != -1 for n + 1.

// The conditions, such as n != -1, under which the answer's denominators do not vanish, less those that the question
// itself needs. They are on the symbols other than `variables`.
Exprs nonzero_conditions(const Expr& answer, const Expr& question, const Exprs& variables, const Scope& scope);

}  // namespace reckon
