// Only places at which each part of a problem is real count. That must not go unnoticed where it narrows the region.
#pragma once

#include "math/areas/optimisation/problem.h"

namespace reckon {

// Fails as bad_input at a corner of the stated bounds that meets the constraints, and at which the cost is not real.
void require_real_at_corners(const CostProblem& p);
void note_real_places(const CostProblem& p, Candidate& answer);

}  // namespace reckon
