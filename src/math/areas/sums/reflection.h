// Shorter forms of the gammas and polygammas that infinite sums and products give.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// Those whose arguments differ by a whole number are joined, and those whose arguments add up to one become circular
// functions where that removes both. It holds wherever both forms have a value.
Expr reflected(const Expr& e);

}  // namespace reckon
