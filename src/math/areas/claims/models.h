// Points that meet assumed equations, which no sample does by chance: Z3's models, and the solver's solutions.
#pragma once

#include "math/areas/claims/points.h"

namespace reckon {

bool at_models(const Hunt& hunt, const Taker& take);

// For an equation that balls leave open at such a point, and whose sides have no common normal form.
bool is_met_exactly(const Expr& condition, const Substitution& point);

}  // namespace reckon
