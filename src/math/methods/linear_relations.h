// Linear relations among expressions, as the method of undetermined coefficients needs them.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

Exprs without_denominators(const Exprs& c);  // Each times their least common denominator.

// A basis of the lists of constant weights with which these sums of terms cancel, for generic parameters.
std::vector<Exprs> cancelling_weights(const Exprs& sums, const Expr& x, const Scope& scope);

}  // namespace reckon
