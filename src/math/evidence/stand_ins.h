// Formulas that stand in for unknowns, so that an answer about all of them can be tested on one.
#pragma once

#include "math/evidence/check.h"
#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

Exprs counts_in(const Expr& e);  // The symbols in the bounds of its folds.
// Short ranges: 2 for a symbol of a lower bound, and `length` more for the others.
Substitution short_ranges(const Expr& e, long length);

// With the counts put in, and each unknown replaced by a positive entire formula, which its name chooses.
Expr with_stand_ins(const Expr& e, const Substitution& counts);

// Tests that two values are the same, on such formulas and short ranges.
Check test_on_stand_ins(const Expr& a, const Expr& b, const Scope& scope);

}  // namespace reckon
