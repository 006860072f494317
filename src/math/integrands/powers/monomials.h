// Integrands in which x occurs only in powers of itself.
#pragma once

#include "math/integrands/common/integrator.h"

namespace reckon {

using IntegralInT = std::function<std::optional<Expr>(const Expr& g, const Expr& t)>;
inline IntegralInT in_any_family(Integrator& integrator) {
  return [&integrator](const Expr& g, const Expr& t) { return integrator.integral(g, t); };
}

// The integrand is outer*inner, where x*outer'/outer is constant, and inner is a function of x^step.
struct MonomialForm {
  Expr outer;
  Expr order;  // The degree of x*outer.
  Expr inner;
  Expr step;  // The largest there is. It is negative only if all the powers of x in inner are.
};

std::optional<Expr> monomial_degree(const Expr& e, const Expr& x);  // Also of (c*x^n)^p and abs(x).
std::optional<MonomialForm> monomial_form(const Expr& f, const Expr& x);
// Writes each (a*x^j + b*x^n)^p as x^(j*p)*(a + b*x^(n - j))^p, which changes f by a piecewise constant.
Expr without_lowest_powers(const Expr& f, const Expr& x);
// By t = x^k, where k divides the step.
std::optional<Expr> in_power_of_variable(const MonomialForm& form, const Expr& k, const Expr& x,
                                         const IntegralInT& integral);
std::optional<Expr> by_power_of_variable(const Expr& f, const Expr& x, Integrator& integrator);

// A factor whose derivative is 0 times an antiderivative: in front, or in each term if that is shorter.
Expr times_piecewise_constant(const Expr& constant, const Expr& antiderivative, const Expr& x);

}  // namespace reckon
