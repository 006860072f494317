// Implicit solutions F(x, y) = C1 of a first-order equation, in which y is a plain symbol.
#pragma once

#include "math/areas/function_equations/problem.h"

namespace reckon {

std::optional<Candidate> dsolve_implicitly(const DifferentialEquation& q);
// The implicit solution in the place of a formula that is too long to read, or needs lambertw.
std::optional<Candidate> unless_implicit_is_plainer(const DifferentialEquation& q, std::optional<Candidate> formula);
Check test_implicit_solution(const FunctionProblem& problem, const Candidate& answer, const Scope& scope);

}  // namespace reckon
