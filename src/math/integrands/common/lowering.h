// Hermite's reduction for a rational function times powers of rational functions, with any constant exponents.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// The integrand is algebraic' + remainder, for all complex values. No root is taken apart or joined with another: each
// keeps its base as given, and only its exponent moves, by a whole number.
struct Lowered {
  Expr algebraic;  // 0 if there was nothing to lower.
  // 0, or one product: a constant, a polynomial, the roots and simple poles. Where all exponents are numbers, each root
  // of a squarefree polynomial has its exponent in (-1, 0). The polynomial's degree is at least 2 below that of the
  // product of the roots' bases and the poles' denominators.
  Expr remainder;
};

// Gives nothing for an integrand of another shape, such as a sum, or one with no root.
std::optional<Lowered> lower_powers(const Expr& f, const Expr& x);

}  // namespace reckon
