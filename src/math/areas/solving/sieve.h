// From candidates to a list that is exactly right under its conditions.
#pragma once

#include "math/areas/solving/problem.h"
#include "math/areas/solving/system.h"

namespace reckon {

// Keeps the solutions that meet the problem's constraints and the `unmet` equations, and gives the answer its
// conditions, with a note on what holds outside them.
void sift(const Problem& problem, const Exprs& unmet, SystemSolutions& found, Candidate& answer);

}  // namespace reckon
