// Problems in one unknown whose solutions may fill intervals.
#pragma once

#include "math/areas/solving/problem.h"

namespace reckon {

// With the equations among the conditions. A few isolated solutions of equations, or whole ones, are listed.
Candidate solve_as_region(const Problem& problem);

std::optional<Statement> is_region(const Problem& problem, const Expr& region);
std::optional<Proof> prove_region(const Expr& statement, const Expr& x);

}  // namespace reckon
