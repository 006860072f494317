// The form in which an antiderivative is shown. Each of these keeps its slope.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// The shortest of a few arrangements of its terms, with no constant term. A logarithm of something real
// that only a constant multiplies becomes that of its modulus.
Expr shortest_form(const Expr& e, const Expr& integrand, const Expr& x);
// Multiplied out, if that is about as short. What a search has put together often has terms that then cancel.
Expr flattened(const Expr& e, const Expr& x);

}  // namespace reckon
