// Integrals, limits and sums with parameters are often right on one side of a threshold only: exp((a - 10)*x) can be
// integrated to infinity just for a < 10. A few samples near 1 would never show that.
#pragma once

#include "math/evidence/check.h"
#include "math/evidence/sampling.h"
#include "math/term/scope.h"

namespace reckon {

// Cuts the parameters' space by the signs of what the question and the answer hinge on, and tests small, middling and
// large values in each region. If some regions fail, the check's conditions describe one that passes.
// `x` is the question's own variable.
Check for_regions(const Expr& question, const Expr& x, const Expr& answer, const Scope& scope,
                  const std::function<Check(const Substitution&)>& test);

}  // namespace reckon
