// Legendre's elliptic integrals, with an amplitude and the parameter m.
#pragma once

#include "math/term/function_parts.h"

namespace reckon {

std::vector<Function> elliptic_functions();

// The u of an incomplete integral whose amplitude is asin(u) or -asin(-u).
std::optional<Expr> sine_of_amplitude(const Expr& call);

// For real u beyond 1, asin(u) lies on a cut of the integral, and its ball covers both sides. The value there is the
// limit from inside the strip |re(amplitude)| < pi/2, and the ball of u is enough to give it.
Ball elliptic_from_sine(const Expr& call, Balls args, const Ball& sine);

}  // namespace reckon
