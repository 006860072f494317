// Polynomials in the sines and cosines of several linear angles.
#pragma once

#include "math/term/walk.h"

namespace reckon::wave_family {

// By x. Gives nothing for a single angle, or for waves of both kinds.
std::optional<Expr> integral_of_frequencies(const Expr& f, const Expr& x);

}  // namespace reckon::wave_family
