// Looks for the kernel's proof that a list of solutions, or a region, is right and complete.
#pragma once

#include "math/areas/solving/problem.h"

namespace reckon {

std::optional<Proof> deduce_solutions(const Solve& q, const Candidate& answer, const Statement& statement);

}  // namespace reckon
