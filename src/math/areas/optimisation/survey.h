// Whether any point of the region has a cost below a level, by interval branch and bound. It solves no equation.
//
// A box is dropped if a constraint fails all over it, or if the range of the cost or of a Lagrangian keeps above the
// level. So is one inside a box around a stationary point on which the Lagrangian is convex.
#pragma once

#include "math/areas/optimisation/stationary.h"
#include "math/term/effort.h"

namespace reckon {

struct Survey {
  std::optional<Rational> value;  // That nothing was to beat. With none, any point of the region counts.
  bool is_clear = false;          // Nothing beats it by a part in 10^20, of it or of its part that varies.
  std::vector<Doubles> suspects;  // Otherwise, places at which something may.
};

Survey survey_region(const CostProblem& p, const std::optional<Ball>& value, const std::vector<StationaryPoint>& known,
                     Effort effort);

}  // namespace reckon
