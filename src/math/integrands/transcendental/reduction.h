// Hermite's reduction for the operator L(c) = a*c' + b*c, which gives the derivative of c*w where w'/w = b/a.
#pragma once

#include "math/term/walk.h"

namespace reckon::transcendental {

struct Reduction {  // r = L(the sum of the pieces) + rest.
  Exprs pieces;     // Each has one pole, or is a power of t.
  Expr rest;        // Its poles and its degree are as low as L can make them.
};
// All are rational in t, and a and b are polynomials.
Reduction reduced(const Expr& r, const Expr& t, const Expr& a = 1, const Expr& b = 0);

struct Pole {
  Expr place;
  Expr residue;
};
// Fails with `unable` unless each is simple, and a root of a binomial or of a quadratic in a power of t.
std::vector<Pole> simple_poles(const Expr& r, const Expr& t);
Expr value_at_infinity(const Expr& r, const Expr& t);  // Which must be finite.

}  // namespace reckon::transcendental
