// Nonlinear equations of the first order, and their implicit solutions F(x, y) = C1, in which y is a plain symbol.
#pragma once

#include "math/areas/function_equations/problem.h"

namespace reckon {

// With formulas for y where those are short, and else implicitly.
std::optional<Candidate> dsolve_first_order(const DifferentialEquation& q);

// Nothing if the plain name of the function is in use.
std::optional<Expr> plain_unknown(const FunctionProblem& problem);
// Values for x and y, if the only condition gives them.
std::optional<Substitution> starting_point(const FunctionProblem& problem, const Expr& y);
Check check_level_curve(const FunctionProblem& problem, const Expr& curve, const Scope& scope);
// Of one curve, or of a list of curves and formulas.
Check test_implicit_solution(const FunctionProblem& problem, const Candidate& answer, const Scope& scope);

}  // namespace reckon
