// Reduces a hypergeometric series to the Taylor series of familiar functions. Its term u(k) is z^k times the ratio of
// the rising factorials of `upper` and `lower`.
#pragma once

#include "math/term/walk.h"

namespace reckon {

Expr rising_ratio(const Exprs& upper, const Exprs& lower, const Expr& k);  // u(k + 1)/(z*u(k))

struct KnownSum {
  Expr rational;  // Its term is this times u(k).
  Expr sum;
};
// The plainest come first. `is_negative` chooses the form that is real for such a z.
std::vector<KnownSum> sums_akin_to(const Exprs& upper, const Exprs& lower, const Expr& z, bool is_negative,
                                   const Expr& k);

// rational*u is the step of g*u, plus each of the weights times the term of a known sum.
struct Contiguity {
  Expr g;
  Exprs weights;
  Exprs sums;
};
// For any u whose step multiplies it by z*ratio. The known sums are taken on one at a time, so the first are used.
std::optional<Contiguity> reduced_to_known(const Expr& rational, const Expr& ratio, const Expr& z,
                                           const std::vector<KnownSum>& known, const Expr& k);

}  // namespace reckon
