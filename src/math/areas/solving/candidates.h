// Reduces an equation to steps that can be inverted.
#pragma once

#include "math/areas/solving/zero_set.h"

namespace reckon {

// In no order, and perhaps with repeats or beyond the stretch. With a stretch, the zeros of a part that has no
// parameters and no exact method are isolated on it.
ZeroSet reduced_zeros(const Expr& f, const Expr& x, const std::optional<Stretch>& stretch, const Scope& scope);

}  // namespace reckon
