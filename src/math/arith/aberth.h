// All roots of a polynomial of high degree, where Arb's own search takes minutes.
//
// Aberth's iteration finds them to the precision of doubles, and Newton's refines each. The proof does not rest on
// either: for degree n, a root lies within n*|p(z)/p'(z)| of any z, so n such discs that are disjoint hold one each.
// If the coefficients are real and a disc is symmetric about the real axis, its one root is real.
#pragma once

#include <complex>
#include "math/arith/enclose.h"

namespace reckon {

std::complex<double> to_complex(const Ball& ball);  // Its middle, in doubles.

// The coefficients are constants, lowest first. Each root has `bits` correct bits, and `start` may hold rougher ones.
// Gives nothing for a low degree, a root at 0, or roots that doubles cannot hold or tell apart: Arb is better at those.
std::optional<std::vector<Ball>> many_roots(const Exprs& coefficients, long bits, std::vector<Ball> start = {});

}  // namespace reckon
