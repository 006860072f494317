// Coefficients of Laurent series, for formulas whose only poles are those of gamma, of zeta and of linear factors.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// The series is about 0 in each variable in turn, and the result is the coefficient of their powers times the powers'
// factorials: so for an analytic formula, its derivative. It may hold other symbols than e does, which stand for
// coefficients of zeta that have no closed form, and are the same in each call.
Expr laurent_derivative(const Expr& e, const std::vector<std::pair<Expr, long>>& orders);
bool has_unknown_coefficients(const Expr& e);

Expr bernoulli_polynomial(long degree, const Expr& x);
Expr hurwitz_zeta(const Expr& s, const Expr& shift);  // By Riemann's where it can be, for a positive shift.
// Values of Hurwitz's zeta, and the reflection formulas of gamma and its logarithmic derivatives.
Expr with_reflections(const Expr& e);

}  // namespace reckon
