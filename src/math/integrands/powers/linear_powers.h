// Products of powers of linear factors, as Gauss's or Appell's function.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// A quadratic counts as two linear factors. A rational multiple gives a term for each partial fraction.
std::optional<Expr> of_linear_powers(const Expr& f, const Expr& x);

// Gauss's function is better than Appell's, a real form than one with i, and then the shorter.
std::optional<Expr> better_hypergeometric(const std::optional<Expr>& a, const std::optional<Expr>& b);

}  // namespace reckon
