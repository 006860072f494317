// Equal forms of a transform, of which the one that a textbook would print is chosen.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// With sines and cosines if it is real or imaginary. Else with one factor for each exponential in w.
Expr neat_spectrum(const Expr& e, const Expr& w);
// The one formula in v where `place` is positive and the other where it is negative, by abs or sign if they mirror.
Expr two_sided(const Expr& for_positive, const Expr& for_negative, const Expr& v, const Expr& place);
Expr with_plainest_steps(const Expr& e);  // heaviside(t) for (sign(t) + 1)/2.

}  // namespace reckon
