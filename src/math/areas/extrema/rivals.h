// Branch and bound for the greatest value of a smooth function, whose stationary points need not be few or solvable.
//
// A box is dropped if its values are all below one that is taken elsewhere, or if the function is monotonic on it. So
// the greatest value is taken in one of the narrow boxes that are left, or is approached at an end to which it rises.
#pragma once

#include "math/term/scope.h"

namespace reckon {

struct Rivals {
  Exprs places;  // Exact where the slope is seen to vanish at a short number, and otherwise decimals.
  bool rises_to_low = false;
  bool rises_to_high = false;
};

// Strictly between the bounds. Nothing if some box could be neither dropped nor narrowed.
std::optional<Rivals> rivals_between(const Expr& f, const Expr& x, const Expr& low, const Expr& high,
                                     const Scope& scope);

}  // namespace reckon
