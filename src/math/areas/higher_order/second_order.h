// Linear equations of the second order with variable coefficients.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

// Two solutions of y'' + p*y' + q*y = 0, or none. They are a proposal: they hold on an interval, and are independent
// for generic values of the parameters.
Exprs second_order_basis(const Expr& p, const Expr& q, const Expr& x, const Scope& scope);

}  // namespace reckon
