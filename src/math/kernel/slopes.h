// The derivative that the rule `derivative` takes.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// It is written so that it brings in few new functions and angles, and so can cancel.
Expr slope_in_few_functions(const Expr& e, const Expr& x);
// Whether it is an elliptic integral whose formal derivative may not follow the branch of its value.
bool is_elliptic_of_unsure_slope(const Expr& e, const Expr& x);

}  // namespace reckon
