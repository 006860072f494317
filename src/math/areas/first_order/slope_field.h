// Differential equations of the first order. Each result is a proposal, to be checked.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

// m + n*y' = 0, where m and n are formulas in the symbols x and y.
struct SlopeField {
  Expr m;
  Expr n;
  Expr x;
  Expr y;

  Expr slope() const { return -m / n; }
};
// Each may give a formula in x and y that is constant along the solutions.
using FirstIntegralMethod = std::optional<Expr> (*)(const SlopeField&, const Scope&);
std::vector<FirstIntegralMethod> first_integral_methods();

// One for each branch of the general solution, or none.
Exprs first_order_formulas(const SlopeField& field, const Expr& constant, const Scope& scope);

}  // namespace reckon
