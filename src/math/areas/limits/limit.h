#pragma once

#include "math/evidence/check.h"
#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

struct Approach {
  Expr x;
  Expr point;
  int side;  // 1 from above, -1 from below.
};

struct Limit {
  Expr value;
  Check check;
};

// Fails with `undefined` if the values keep oscillating, and with `unable` if no candidate survives the check.
Limit one_sided_limit(const Expr& f, const Approach& approach, const Scope& scope);

// Compares with values on the way to the point, out to within 2^-4096 of it.
Check check_limit(const Expr& f, const Approach& approach, const Expr& value, const Scope& scope);

// A value of x this close to the point, or this far out: 2^-bits or 2^bits, roughly.
Expr near_point(const Approach& approach, long bits);

}  // namespace reckon
