// Ball arithmetic over a whole range of one variable. The ends are finite real constants, in either order.
#pragma once

#include "math/arith/enclose.h"

namespace reckon {

// The functions that are holomorphic only piece by piece, and only along real arguments.
constexpr Heads kKinks = "abs sign heaviside cbrt floor ceil mod min max piecewise";

// Whether the range can be cut, by a limited number of halvings, into balls that each pass. `test` is also told
// whether its ball holds `low`, and whether it holds `high`.
using BallTest = std::function<bool(const Ball& x, bool holds_low, bool holds_high)>;
bool passes_throughout(const Expr& low, const Expr& high, const BallTest& test);

// True only if f has no kink in x, and is holomorphic around each point of the range, with its ends.
bool is_holomorphic_on(const Expr& f, const Expr& x, const Expr& low, const Expr& high);

// By Arb's quadrature at the precision in force, to `bits` bits or to within 2^log_tolerance. Rounding may leave it
// wider, and a pole not finite. Nothing if it takes too many nodes.
std::optional<Ball> adaptive_quadrature(const Expr& f, const Expr& x, const Ball& low, const Ball& high, long bits,
                                        double log_tolerance);
// The same, to `bits` bits of the larger of the value and 2^log_scale. Not finite if it falls short.
Ball enclose_integral(const Expr& f, const Expr& x, const Ball& low, const Ball& high, long bits, double log_scale);

}  // namespace reckon
