// Linear differential equations of any order. An equation is its monic operator. Each result is a proposal.
#pragma once

#include "math/areas/higher_order/operators.h"

namespace reckon {

Exprs homogeneous_basis(const Exprs& c, const Abscissa& axis);  // As many solutions as the order, or none.
// Fails as `unable` if an integral has no closed form.
Expr forced_solution(const Exprs& c, const Exprs& basis, const Expr& forcing, const Abscissa& axis);

// The rest is for the methods. Each gives a basis or nothing.
Exprs basis_by_factor(const Exprs& c, const Abscissa& axis);
Exprs basis_by_first_integral(const Exprs& c, const Abscissa& axis);
Exprs basis_of_products(const Exprs& c, const Abscissa& axis);
Exprs basis_of_series(const Exprs& c, const Abscissa& axis);
Exprs basis_for_rational_coefficients(const Exprs& c, const Abscissa& axis);  // Of the second order, as is the next.
Exprs basis_in_new_variable(const Exprs& c, const Abscissa& axis);

// u'' = r*u, where r is rational. The equation at hand is that of u times a function with the rate `drift`, and each
// method gives the solutions of that.
struct NormalForm {
  Expr r;
  Expr drift;
  Abscissa axis;
};
// A polynomial times a function whose logarithmic derivative is rational.
struct ExponentialSolution {
  Expr rate;  // Without the drift.
  Expr polynomial;
};
std::vector<ExponentialSolution> exponential_solutions(const NormalForm& form);  // Independent ones, real ones first.
// The product of two solutions u, where its square is rational: powers of the poles' factors, and a polynomial.
std::optional<std::pair<Expr, Expr>> product_of_solutions(const NormalForm& form);
Exprs hypergeometric_candidates(const NormalForm& form);  // The best first. They need not be independent.

// A function of s that is a ratio of polynomials in s^step.
std::optional<Expr> step_of_powers(const Expr& e, const Expr& s);
std::optional<Expr> in_power_of(const Expr& e, const Expr& s, const Expr& step, const Expr& t);  // With t for s^step.

}  // namespace reckon
