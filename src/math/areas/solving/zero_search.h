// The real zeros of a function with no parameters, by isolating them.
#pragma once

#include "math/areas/solving/zero_set.h"

namespace reckon {

// Exact values among the `known` zeros of f take the place of decimals, which have about so many bits.
ZeroSet isolated_zeros(const Expr& f, const Expr& x, Stretch stretch, const Exprs& known, long bits,
                       const Scope& scope);
long bits_to_isolate(const Expr& f, const Scope& scope);

// The stretch without ends at which interval arithmetic shows that the relation fails.
Stretch trimmed(const Expr& comparison, const Expr& x, Stretch stretch);

}  // namespace reckon
