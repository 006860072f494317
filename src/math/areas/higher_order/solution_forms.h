// Integrals, roots and products, as the solutions of a linear differential equation need them. Each need hold only on
// an interval, and most only up to a sign or a constant factor.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

// The variable of an equation, and where its solutions are wanted.
struct Abscissa {
  Expr x;
  Scope scope;
  std::optional<Expr> start = {};
};

// Both fail as `unable` if there is no closed form.
Expr primitive(const Expr& f, const Abscissa& axis);
Expr growth_at_rate(const Expr& rate, const Abscissa& axis);  // exp of the integral.
Expr exp_with_powers(const Expr& exponent, const Expr& x);    // a*log(u) in the exponent gives u^a.

Expr root_showing_i(const Expr& square, const Scope& scope);  // Either square root: i*sqrt(a) for -a.
// a and b in a + i*b, as if all but i were real.
std::pair<Expr, Expr> formal_parts(const Expr& e);

Expr oriented(const Expr& polynomial,
              const Abscissa& axis);  // It or its opposite, to be positive where that is wanted.
// A sum with one term for each product of functions that are not rational, whose factor is factored.
Expr by_functions(const Expr& e, const Abscissa& axis);
Expr plain_solution(const Expr& e, const Abscissa& axis);  // A constant multiple of that, with real logarithms.

bool are_independent(const Expr& a, const Expr& b, const Abscissa& axis);

}  // namespace reckon
