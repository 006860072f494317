// Guesses closed forms for numbers. A guess is returned only if it lies in the ball and is far shorter than the
// digits that it explains.
#pragma once

#include "math/arith/enclose.h"

namespace reckon {

std::optional<Expr> recognize_rational(const Ball& value);
// Rational multiples and combinations of common constants, algebraic numbers of low degree, and their exponentials.
std::optional<Expr> recognize(const Ball& value);
// The same for a reply's `conjecture`: the guess sees only some of the digits, and must then match them all.
std::optional<Expr> conjectured_form(const Ball& value);

// A short form with the same first 70 digits, for a constant that is written with i or with special functions.
Expr shortened(const Expr& value);

}  // namespace reckon
