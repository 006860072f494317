// How an op that removes its variable meets the conditions that its argument puts on that variable.
#pragma once

#include "math/language/op.h"

namespace reckon {

// A variable of differentiation or integration passes between the whole numbers, whatever is assumed of its name.
inline Facts facts_of_continuous(Facts assumed, const Arguments& /*others*/) {
  return (assumed & ~kInteger) | (assumed & kReal);
}

// For an integral, to which single points do not matter.
Fate fate_almost_everywhere(const Expr& condition, const Expr& x, const Expr& low, const Expr& high,
                            const Scope& scope);
Fate fate_throughout(const Expr& condition, const Expr& x, const Expr& low, const Expr& high, const Scope& scope);
// For a limit. `side` is 1 from above, -1 from below and 0 for both.
Fate fate_near(const Expr& condition, const Expr& x, const Expr& point, int side, const Scope& scope);

}  // namespace reckon
