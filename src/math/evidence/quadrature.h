// Definite integrals of a function that is smooth inside the range.
#pragma once

#include "math/arith/enclose.h"

namespace reckon {

struct Estimate {
  Ball value;
  bool rigorous = false;  // Else the radius is the gap between two estimates.
};

// Uses Arb's rigorous quadrature where it converges, the double-exponential rule for singular ends and infinite
// ranges, and extrapolation over half periods for a tail that oscillates. `low` is below `high`.
std::optional<Estimate> integrate_numerically(const Expr& f, const Expr& x, const Expr& low, const Expr& high,
                                              long digits);

// The double-exponential rule for any function. It gives nothing if the integral does not settle.
std::optional<Ball> double_exponential(const std::function<Ball(const Ball&)>& f, const Expr& low, const Expr& high,
                                       long digits);

}  // namespace reckon
