// The branches of a candidate's slope that samples near 0 do not reach.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

class SlopeTest;

// Whether the slope takes a root or a logarithm of a power such as x^a, whose base may be negative. That changes its
// branch again and again as the exponent grows, where no hinge shows it.
bool has_winding_power(const SlopeTest& test, const Scope& scope);

struct FarBranches {
  bool is_refuted = false;
  // The slope is wrong where this is negative. The integrand is real there only if its exponent is whole.
  std::optional<Expr> failing_base = {};
  Exprs sides_seen = {};  // A condition for each hinge whose zeros cannot be listed, and whose other side was not seen.
};
// Visits each stretch of x, for these values of the parameters and for others across their own hinges.
FarBranches check_far_branches(SlopeTest& test, std::vector<Substitution> samples, const Scope& scope);

}  // namespace reckon
