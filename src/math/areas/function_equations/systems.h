// Systems of differential equations, of any orders.
#pragma once

#include "math/areas/function_equations/problem.h"

namespace reckon {

// A general formula for each function. It is a proposal. Fails as `unable` if there is none.
Exprs solve_ode_system(const FunctionProblem& problem, const Scope& scope);

}  // namespace reckon
