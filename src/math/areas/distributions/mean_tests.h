// Tests a claim about a mean against the estimates, at sample values of any parameters.
#pragma once

#include "math/areas/distributions/estimates.h"
#include "math/language/op.h"

namespace reckon::chance {

// That the mean of f where the condition holds is `value`, which may be inf, -inf or no_mean().
struct MeanClaim {
  Expr f;
  Variables variables;
  Expr value;
  Expr given = boolean(true);
};

// The answer lends its conditions.
Check test_mean(const MeanClaim& claim, const Candidate& answer, const Scope& scope, const Resolver& resolve);

}  // namespace reckon::chance
