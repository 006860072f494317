// Other forms of an equation f = 0, which are nearer to a polynomial one.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// Where `divisor` is not 0, the zeros of this f that meet these needs are those of the old f that met the old ones.
struct Reformulation {
  Expr f;
  Exprs needs;
  Expr divisor = 1;
};

std::optional<Reformulation> without_radical(const Expr& f, const Exprs& kernels, const Exprs& needs);
std::optional<Reformulation> without_logarithms(const Expr& f, const Expr& x, const Exprs& needs);

// As ratio*exp(exponent) + 1 = 0.
struct TwoProducts {
  Expr ratio;
  Expr exponent;
};
std::optional<TwoProducts> two_products_of(const Expr& f, const Expr& x);

// For a part whose value is now known to lie in its range.
Exprs without_domain_of(const Expr& part, Exprs needs);

}  // namespace reckon
