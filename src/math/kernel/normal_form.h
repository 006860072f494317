// Ring identities. Functions are rewritten into a few basic ones, each rewrite guarded by the facts that it needs, and
// whatever is left is taken as independent generators. A quotient whose numerator is then 0 is 0 for all their values.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// True only if it is 0 wherever it has a value. False says nothing.
bool reduces_to_zero(const Expr& e);
// Rewrites gamma, factorial and binomial so that arguments that differ by a whole number share one gamma.
Expr in_shared_gammas(const Expr& e);
Expr expand_logarithms(const Expr& e);  // Only where the parts are known to be positive.

bool are_same_ratio(const Expr& a, const Expr& b);  // With no rewrite, and without building their difference.

}  // namespace reckon
