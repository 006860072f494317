// Linear equations of the second order with variable coefficients.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

// Two solutions of y'' + p*y' + q*y = 0, or none. They are a proposal: they hold on an interval, and are independent
// for generic values of the parameters. With a `start`, they are written to be real there, and to be smooth through
// each ordinary point.
Exprs second_order_basis(const Expr& p, const Expr& q, const Expr& x, const Scope& scope,
                         const std::optional<Expr>& start = std::nullopt);

// What the parameters must avoid for the hypergeometric series in such a basis to have values, and to stay independent.
Exprs conditions_of_independence(const Expr& formula, const Expr& x);

}  // namespace reckon
