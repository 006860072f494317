// Roots of a real polynomial with parameters, in a form from which an oscillation can be written in sines and cosines.
#pragma once

#include <optional>
#include "math/arith/polynomial_roots.h"

namespace reckon {

// As polynomial_roots, but a square root of what the scope keeps at or below 0 is written as i times a real one.
std::vector<Root> roots_showing_i(const Expr& polynomial, const Expr& x, const Scope& scope);

// a and b, free of i, such that the root is a + b*i. If the polynomial is free of i, a - b*i is a root too.
std::optional<std::pair<Expr, Expr>> parts_of_root(const Expr& root);

// An oscillation whose frequency holds such a root, with one amplitude for each wave, if that is shorter. The root then
// cancels, as in sqrt(1 - z^2)/(z^2 - 1).
Expr by_waves(const Expr& e);

}  // namespace reckon
