// Whole points under those conditions that are linear. The others are left to the caller.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// Nothing if they are unbounded or too many.
std::optional<std::vector<Substitution>> lattice_points(const Exprs& conditions, const Exprs& variables);

struct WholeBounds {
  std::optional<Integer> least;
  std::optional<Integer> most;
};
WholeBounds whole_bounds(const Exprs& conditions, Exprs variables, const Expr& x);

}  // namespace reckon
