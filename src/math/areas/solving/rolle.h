// All zeros of a real function on a stretch where it is analytic, however near they lie to each other or to an end.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

// Those of f strictly between two constants that do not lie on opposite sides of 0. One may be infinite. There f must
// be real, and none of its critical parts may vanish. A zero is a decimal with about so many bits, unless it is one of
// the `known` zeros or a short form that is confirmed exactly. Nothing if they cannot all be told apart.
std::optional<Exprs> zeros_between(const Expr& f, const Expr& x, const Expr& low, const Expr& high, const Exprs& known,
                                   long bits, const Scope& scope);

}  // namespace reckon
