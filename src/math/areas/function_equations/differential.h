// General solutions of ordinary differential equations and of recurrences. Each is a proposal, to be checked.
#pragma once

#include "math/areas/first_order/slope_field.h"
#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

// F(x, y[0], y[1], ...) = 0, where the symbol y[k] stands for the kth derivative, or the value k steps on.
struct FunctionEquation {
  Expr f;
  Expr x;
  Exprs y;
  Exprs constants;  // As many as the order.

  size_t order() const { return y.size() - 1; }
};

// c[0]*y[0] + c[1]*y[1] + ... = forcing, with the last coefficient 1.
struct LinearEquation {
  Exprs c;
  Expr forcing;
};
std::optional<LinearEquation> as_linear(const FunctionEquation& equation);

// Each gives one formula for each branch of the general solution, or none.
Exprs solve_linear_ode(const FunctionEquation& equation, const Scope& scope);
Exprs solve_linear_ode_from(const std::optional<Expr>& start, const FunctionEquation& equation, const Scope& scope);
// `start` is empty, or holds a place and the derivatives below the order there. Some constants are then fitted already.
Exprs solve_by_lowering(const FunctionEquation& equation, const Exprs& start, const Scope& scope);
Exprs solve_first_order_ode(const FunctionEquation& equation, const Scope& scope);
Exprs solve_ode_by_giac(const FunctionEquation& equation);

// It is derived for all indices from `start` on.
struct GeneralSequence {
  Expr formula;
  Exprs conditions;
};
std::optional<GeneralSequence> solve_recurrence(const FunctionEquation& equation, const Expr& start,
                                                const Scope& scope);

}  // namespace reckon
