// Rewrites and views that the methods share. Those of powers hold only where the bases are positive.
#pragma once

#include "math/areas/first_order/slope_field.h"

namespace reckon::first_order {

inline Expr lighter(const Expr& a, const Expr& b) { return b.weight() < a.weight() ? b : a; }
// For a form that reads better, and so gives way only to one that is clearly shorter.
inline Expr preferring(const Expr& favourite, const Expr& other) {
  constexpr size_t kWeightOfBrackets = 3;
  return favourite.weight() <= other.weight() + kWeightOfBrackets ? favourite : other;
}

Expr with_plain_arguments(const Expr& e);  // Equal radicands are also written alike.
Expr as_logarithms(const Expr& e);         // Of an inverse hyperbolic function, up to a constant. Else unchanged.
Expr in_normal_waves(const Expr& e);       // In sines and cosines of simple angles, with no square of a cosine.
// Takes out of each root the factors that hold x but not y, and those whose root is rational.
Expr with_split_powers(const Expr& e, const Expr& x, const Expr& y);
Expr exp_of_sum(const Expr& sum, const Exprs& variables);  // With a power for each logarithm.
// A form without v of what does not depend on it. Fails with `unable` if none is found.
Expr freed_of(const Expr& e, const Expr& v);

// The coefficient of each power of y in the slope, by its exponent. None if the slope is no such sum.
std::map<Expr, Expr> powers_in_slope(const SlopeField& field);
Exprs polynomial_slope(const SlopeField& field);  // Its coefficients in y, lowest first, or none.
// The calls, exponentials and roots in it that hold x or y, the lightest first.
Exprs kernels_of(const SlopeField& field);
Exprs monomials_up_to(long degree, const Expr& x, const Expr& y);

}  // namespace reckon::first_order
