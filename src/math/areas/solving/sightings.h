// Places at which a problem with no parameters may have solutions, found without solving it.
#pragma once

#include "math/arith/enclose.h"

namespace reckon {

struct Sighting {
  Point place;
  bool is_sure = true;  // Else it is a tiny range in which a zero could be neither found nor ruled out.
};
using Sightings = std::vector<Sighting>;

// Zeros of the first equation that holds x, within the bounds that the conditions state. Nothing if no search applies.
std::optional<Sightings> zeros_in_sight(const Exprs& equations, const Expr& x, const Exprs& conditions, bool only_real);

// About so many points with whole coordinates, within the stated bounds and as near to 0 as those allow.
std::optional<Sightings> whole_points(const Exprs& unknowns, const Exprs& conditions, long count);

}  // namespace reckon
