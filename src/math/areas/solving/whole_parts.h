// Comparisons in which the unknown stands only inside one floor or ceiling.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

// That floor(u) or ceil(u) lies from `least` to `most`, which are whole or infinite, as bounds on u.
Expr whole_part_between(const Expr& rounded, const Expr& least, const Expr& most);

// The same condition, with each such comparison as bounds on what is rounded.
Expr without_whole_parts(const Expr& condition, const Expr& x, const Scope& scope);

}  // namespace reckon
