// subs of a formula for an unknown function or an indexed name, and subs inside sums.
#pragma once

#include "math/language/op.h"
#include "math/term/interpretation.h"

namespace reckon {

// Sorts what is to be replaced in `expr` into values and formulas. Fails if that has two readings, or cannot be done.
Interpretation interpretation_of(const Substitution& targets, const Expr& expr, const Grounds& of_values);

// A sum that is left with no unknown term is given to its op.
Judgement interpreted(const Question& q, const Interpretation& meaning, const Expr& expr);

Hypotheses interpreted(const Interpretation& meaning, const Hypotheses& hypotheses);

}  // namespace reckon
