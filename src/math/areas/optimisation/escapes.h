// Infima that are not attained: ways on which the cost falls without bound, or towards a value that it never reaches.
#pragma once

#include "math/areas/optimisation/valleys.h"

namespace reckon {

// Tries short ways, such as x = t, y = 1/t, around the place. It is exact, and one that the search has come close to.
std::optional<Candidate> by_escaping(const CostProblem& p, const ValleySearch& search, const Exprs& place);

// For a way that the kernel cannot follow, by the limits of the cost and of the constraints.
Check test_escape(const CostProblem& p, const Placed& claim, const Exprs& witnesses);

}  // namespace reckon
