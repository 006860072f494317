// One step in solving an inequality for a variable.
#pragma once

#include "math/areas/distributions/pieces.h"

namespace reckon::chance {

// A condition that means the same within the region and the support, and whose comparisons are nearer to bounds on the
// variable. Fails with `unable` if there is no such step.
Expr towards_bounds(const Inequality& inequality, const Variable& variable, const Region& region);

}  // namespace reckon::chance
