// Where a formula is real and has a value. Simplifying can hide that: exp(log(x)) has become x.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// The conditions under which the input, as `written`, is real, less what is still to be seen in `remaining`.
Exprs hidden_domain(const Exprs& written, const Exprs& remaining);

// The conditions under which each part of e that holds one of the unknowns is real and has a value.
Exprs domain_conditions(const Expr& e, const Exprs& unknowns);

// asin(sin(u)) and its kin are u up to a sign and a multiple of pi/2. Gives the form that holds around these values.
Expr without_inverses_of_waves(const Expr& e, const Substitution& inside);

Expr with_kinks_shown(const Expr& e);  // The root of a square becomes an absolute value.

// Of abs, min, max or piecewise: each formula, and the conditions under which it is taken.
std::vector<std::pair<Expr, Exprs>> branches_of(const Expr& choice);

}  // namespace reckon
