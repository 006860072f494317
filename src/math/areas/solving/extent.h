// Bounds of a real function over a range that may be unbounded, or may end at a pole.
#pragma once

#include "math/arith/enclose.h"

namespace reckon {

struct Extent {  // Its ends are exact, and may be infinite.
  Ball low;
  Ball high;

  bool is_finite() const { return low.finite() && high.finite(); }
  Ball as_ball() const { return is_finite() ? Ball::between(low, high) : Ball::unknown(); }
};

// Infinite where the ball is not finite.
Ball bottom_end(const Ball& value);
Ball top_end(const Ball& value);
bool is_below(const Ball& end, const Ball& other);

// The sign that f has at each point strictly inside the range at which all its parts are real. 0 if that is not seen.
int sign_over(const Expr& f, const Expr& x, const Extent& range);

// Whether f is analytic inside the range, given that it is real there and that none of its critical parts vanishes.
bool is_smooth_over(const Expr& f, const Expr& x, const Extent& range);

}  // namespace reckon
