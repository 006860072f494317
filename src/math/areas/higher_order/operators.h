// Linear differential operators c[0] + c[1]*D + c[2]*D^2 + ..., as lists of their coefficients.
#pragma once

#include "math/areas/higher_order/solution_forms.h"
#include "math/methods/linear_relations.h"

namespace reckon {

Expr applied(const Exprs& c, const Expr& y, const Expr& x);
Exprs monic(const Exprs& c);
// The operator for w, where y is w times a function with this logarithmic derivative.
Exprs gauged(const Exprs& c, const Expr& rate, const Expr& x);
Exprs adjoint(const Exprs& c, const Expr& x);
Exprs right_quotient(Exprs c, const Exprs& divisor, const Expr& x);  // The divisor is monic.
// What it multiplies u^s by, times u^order, where u is linear in x.
Expr on_power(const Exprs& c, const Expr& u, const Expr& s, const Expr& x);

Exprs polynomial_solutions(const Exprs& c, long degree, const Abscissa& axis);  // A basis of those up to this degree.

}  // namespace reckon
