// Families that are closed under sums: normal and Cauchy variables under any linear combination, and gamma, Poisson,
// binomial and negative binomial ones where their scales or chances agree.
#pragma once

#include "math/areas/distributions/variables.h"

namespace reckon::chance {

struct Merged {
  Expr f;
  Variables variables;
};

// The same random value in fewer variables, wherever two occur only in their sum. Squares of centred normal variables
// count as gamma variables.
Merged with_sums_merged(const Expr& f, const Variables& variables, const Scope& scope);

}  // namespace reckon::chance
