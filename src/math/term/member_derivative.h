// The derivative by one member of an indexed family, as that of sum(x_i^2, i, 1, n) by x_j.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// `x` is a symbol such as x_j or x_1. It holds where the term is smooth, under the conditions that this adds: that the
// member is among the terms of each sum. Fails with `unable` if it is not clear which uses of the family are that one.
Expr derivative_by_member(const Expr& e, const Expr& x, Exprs& conditions);

bool may_have_joint(const Expr& part, const Expr& x);  // Its outermost function may have a kink or cross a cut.

}  // namespace reckon
