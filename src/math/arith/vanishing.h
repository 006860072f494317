// Whether a formula is 0 as a ratio of polynomials in its symbols, functions and roots.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// True only if it is 0 wherever it has a value. Beyond the laws of a field, it uses that i^2 = -1, that
// cos^2 + sin^2 = 1 and cosh^2 - sinh^2 = 1, that abs(u)^2 = u^2 for a real u, the definitions of the other circular
// and hyperbolic functions, u^(p + q) = u^p*u^q, (c*u)^p = c^p*u^p for a positive number c, exp(p*log(u)) = u^p, and
// that equal arguments give equal values. Fails as `undefined` if it divides by something that is 0 by these laws.
bool is_zero_by_algebra(const Expr& e);

}  // namespace reckon
