// The methods of `minimize` and `maximize` in several variables, or with parameters, and their second route.
#pragma once

#include "math/areas/optimisation/problem.h"

namespace reckon {

// Also for any other problem whose linear constraints alone cannot hold.
std::optional<Candidate> by_linear_program(const CostProblem& p);
std::optional<Candidate> by_convex_quadratic(const CostProblem& p);
std::optional<Candidate> by_local_search(const CostProblem& p);

Check test_optimum(const CostProblem& p, const Candidate& answer);

// One that meets constraints which are all linear, with rational numbers.
std::optional<Exprs> some_vertex(const CostProblem& p);

}  // namespace reckon
