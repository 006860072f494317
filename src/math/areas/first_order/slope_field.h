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
  SlopeField swapped() const { return {n, m, y, x}; }  // For x as a function of y.
};

// f = 0, where f is a formula in the symbols x, y and p, which stands for y'.
struct SlopeEquation {
  Expr f;
  Expr x;
  Expr y;
  Expr p;
  Expr constant;
  Substitution start = {};  // Of x and y, where the solution should be real and smooth.
};

// The solutions of one factor or branch of an equation. It has a first integral, or formulas, or both.
struct SolutionFamily {
  std::optional<Expr> first_integral;  // It is constant along each solution.
  Exprs formulas;                      // For y, with the constant. Some may belong to the other sign of a root.
};

struct FirstOrderSolutions {
  std::vector<SolutionFamily> families;
  Exprs singular;                // Formulas for y with no constant.
  bool misses_integral = false;  // A method applied, but needed an integral that was not found.
};
FirstOrderSolutions solve_first_order(const SlopeEquation& equation, const Scope& scope);

// One for each branch of the general solution, or none.
Exprs first_order_formulas(const SlopeField& field, const Expr& constant, const Scope& scope);

// The formulas for y on which a factor of a first integral is 0 or has no value. A general formula may miss them.
Exprs formulas_at_extremes(const Expr& first_integral, const Expr& y, const Scope& scope);

}  // namespace reckon
