// A range whose term is a rational function of a point w that steps round the unit circle.
#pragma once

#include "math/areas/sums/summation.h"

namespace reckon {

// The nodes are the roots of w^order = power but the omitted ones. The core meets each node once, or with `is_half`
// just those above the real line.
struct RootGrid {
  Range core;  // As it was asked, less at most one index at each end.
  Expr w;
  Expr ratio;  // The term is ratio*exp(i*drift*t), where w is exp(i*t).
  Expr drift;  // It is 0 in a sum.
  Expr order;
  Expr power;
  Exprs omitted;  // Among 1 and -1.
  bool is_half;
  Expr sum_of_angles;  // Of t over the core.

  bool omits(const Expr& root) const { return std::ranges::count(omitted, root) > 0; }
};

std::optional<RootGrid> root_grid_of(Kind kind, const Range& range);

}  // namespace reckon
