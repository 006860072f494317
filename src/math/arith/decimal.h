// Every decimal that is printed comes from a ball, and shows only digits that the ball fixes.
#pragma once

#include "math/arith/enclose.h"

namespace reckon {

constexpr long kMaxDigits = 1'000'000;

// The decimal with up to `digits` digits; fewer if the ball is wide. Fails with `unable` if it fixes none.
Expr to_decimal(const Ball& value, long digits);

// Nothing unless the ball fixes `digits` digits, or with `fewer_will_do` some. A part that the ball cannot tell from 0
// is left out, once it is far below the last digit of the other part.
std::optional<Expr> complex_decimal(const Ball& value, long digits, bool fewer_will_do);

Rational radius_of(const Ball& real);           // Rounded up.
std::vector<long> precisions_for(long digits);  // The rising precisions at which to try for so many digits.

// Lends ball arithmetic to the expression layer; see math/term/facts.h.
Facts facts_of_constant(const Expr& constant);

}  // namespace reckon
