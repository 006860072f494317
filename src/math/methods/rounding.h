// Decimals and whole parts of constants, at whatever precision it takes to be sure of them.
#pragma once

#include "math/arith/decimal.h"
#include "math/term/walk.h"

namespace reckon {

// A constant to `digits` digits, correctly rounded. Fewer only if it is built on decimals that have fewer.
Expr certified(const Expr& constant, long digits);
// Replaces each constant part for which `wanted` holds. Whole exponents and coefficients of 1 stay as they are.
Expr map_constants(const Expr& e, const Predicate& wanted, const std::function<Expr(const Expr&)>& change);
Expr with_decimals(const Expr& e, long digits, const Predicate& wanted);
// floor and ceil of constants, which the expression layer cannot work out.
Expr round_constants(const Expr& e);

}  // namespace reckon
