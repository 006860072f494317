// How a real variable comes to a point.
#pragma once

#include "math/term/expr.h"

namespace reckon {

struct Approach {
  Expr x;      // On the way to an infinity, a whole one takes only whole values.
  Expr point;  // It may be inf or -inf, or hold parameters.
  int side;    // 1 from above, -1 from below. So it is -1 for inf.
};

inline Approach to_infinity(const Expr& x) { return {x, infinity(), -1}; }

}  // namespace reckon
