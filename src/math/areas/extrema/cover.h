// Whether a value bounds a function on its whole range, by interval arithmetic. It solves for no stationary point.
//
// The range is cut at some exact places. Beside each cut a collar is settled by signs, and the rest is halved until the
// enclosure of each box keeps to the bound. A box that touches the bound cannot be settled so: it passes once it is
// tiny and within 30 digits of it. Only a point that is rigorously better refutes.
#pragma once

#include "math/areas/extrema/landscape.h"

namespace reckon {

struct Summit {
  int sign;  // 1 if nothing may be above the value, and -1 if nothing may be below it.
  Expr value;
  Expr place;  // Only a hint of where to cut.
};

struct Covering {
  Truth verdict = Truth::unknown;
  bool has_slack = false;  // The value was rounded, or some box passed only within 30 digits.
};

// With no summit: whether no place counts at all.
Covering nothing_surpasses(const Landscape& land, const std::optional<Summit>& summit);

}  // namespace reckon
