// A function along sequences on which its waves stand still. If it has a limit, it has that one along each of them.
#pragma once

#include "math/areas/limits/limit.h"

namespace reckon {

struct Subsequence {
  std::optional<Expr> f;  // Nothing if the function has no value on it.
  Approach approach;
};

// `sample` gives the parameters the values at which an angle is seen to be unbounded.
std::vector<Subsequence> subsequences_of(const Expr& f, const Approach& approach, const Substitution& sample,
                                         const Scope& scope);

// A path at random misses the poles of tan(x)/x, the zeros of x*sin(x)^2, and the odd terms of (-1)^n*n.
bool strays_on_a_subsequence(const Expr& f, const Approach& approach, const Expr& value, const Substitution& sample,
                             const Scope& scope);

}  // namespace reckon
