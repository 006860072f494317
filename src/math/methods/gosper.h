// Gosper's equation, for a term whose ratio to the term before is a ratio of polynomials.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// For a term t, the step of certificate*t in k is t times the sum of weights[j]*multipliers[j].
struct Telescoper {
  Exprs weights;  // Free of k, and not all 0.
  Expr certificate;
};
std::optional<Telescoper> find_telescoper(const Expr& ratio, const Exprs& multipliers, const Expr& k);

}  // namespace reckon
