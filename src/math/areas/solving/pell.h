// One quadratic equation in two whole unknowns, whose curve is a hyperbola with irrational slopes: x^2 - 61*y^2 = 1.
#pragma once

#include "math/areas/solving/problem.h"
#include "math/areas/solving/system.h"

namespace reckon {

// All solutions if the conditions bound an unknown. Otherwise the least few, with a note on the rest. Nothing for a
// problem of another kind.
std::optional<SystemSolutions> solve_pell(const Problem& problem, Remarks& remarks);

// That the rows, as lists of values, leave out no solution. Nothing for a problem of another kind.
std::optional<Check> test_pell_rows(const Problem& problem, const Exprs& rows);

}  // namespace reckon
