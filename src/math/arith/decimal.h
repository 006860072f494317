// Every decimal that is printed comes from a ball, and shows only digits that the ball fixes.
#pragma once

#include "math/arith/enclose.h"

namespace reckon {

constexpr long kMaxDigits = 1'000'000;

// The decimal with up to `digits` digits; fewer if the ball is wide. Fails with `unable` if it fixes none.
Expr to_decimal(const Ball& value, long digits);
// A constant to `digits` digits, correctly rounded. Fewer only if it is built on decimals that have fewer.
Expr certified(const Expr& constant, long digits);
// Replaces each constant part for which `wanted` holds. Whole exponents and coefficients of 1 stay as they are.
Expr with_decimals(const Expr& e, long digits, const Predicate& wanted);

// Lends ball arithmetic to the expression layer; see math/term/facts.h.
Facts facts_of_constant(const Expr& constant);
// floor and ceil of constants, which the expression layer cannot work out.
Expr round_constants(const Expr& e);

}  // namespace reckon
