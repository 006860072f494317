// Enclosures of definite integrals that account for the whole range. Nothing here is an estimate.
#pragma once

#include "math/arith/enclose.h"

namespace reckon {

// These save work. The enclosure holds whatever they say.
struct QuadratureHints {
  Exprs places = {};                    // Real constants at which the integrand may be singular.
  std::optional<double> log_size = {};  // Of the value, to base 2.
};

// The ends are real constants, inf or -inf, in either order. The integrand has no symbol but the real x, and may be
// complex; it may be singular at an end, and oscillate towards an infinite one. The ball aims at `digits` digits of the
// value, or of the integrand's size if it cancels, and is wider where the bounds support no more. That there is one
// shows that the integral converges. Nothing if a part of the range could not be accounted for.
std::optional<Ball> enclose_integral(const Expr& f, const Expr& x, const Expr& low, const Expr& high, long digits,
                                     const QuadratureHints& hints = {});

}  // namespace reckon
