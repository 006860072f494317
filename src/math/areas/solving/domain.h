// Where a formula is real and has a value. Simplifying can hide that: exp(log(x)) has become x.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// Their entries in the table of functions have no domain.
constexpr Heads kWithSpecialDomain =
    "gamma digamma polygamma factorial harmonic loggamma Ci Chi bessely besselk Ei acsch zeta li elliptic_k acoth "
    "asech";

// The conditions under which the input, as `written`, is real, less what is still to be seen in `remaining`.
Exprs hidden_domain(const Exprs& written, const Exprs& remaining);

// The same for special functions, whose poles are not among the hypotheses. `value_of` evaluates a written call.
Exprs cancelled_special_domain(const Expr& written, const std::function<Expr(const Expr&)>& value_of,
                               const Exprs& remaining);

// The conditions under which each part of e that holds one of the unknowns is real and has a value.
Exprs domain_conditions(const Expr& e, const Exprs& unknowns);

// asin(sin(u)) and its kin are u up to a sign and a multiple of pi/2. Gives the form that holds around these values.
Expr without_inverses_of_waves(const Expr& e, const Substitution& inside);

Expr with_remainders_as_floors(const Expr& e);
Expr with_kinks_shown(const Expr& e);  // The root of a square becomes an absolute value.

// Of abs, min, max or piecewise: each formula, and the conditions under which it is taken.
std::vector<std::pair<Expr, Exprs>> branches_of(const Expr& choice);

}  // namespace reckon
