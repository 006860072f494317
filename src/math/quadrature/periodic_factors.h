// Integrands with a periodic factor that is no finite sum of waves, such as abs(sin(z)) or (-1)^floor(z).
#pragma once

#include "math/quadrature/tails.h"

namespace reckon {

struct PeriodicProduct {
  Expr factor;
  Expr period;  // 0 if the factor is 1.
  Expr amplitude;
};

// Products whose sum is f almost everywhere. None unless some factor is periodic and no amplitude has such a part.
std::vector<PeriodicProduct> periodic_products(const Expr& f, const Expr& z);

// The integral of the product from the cutoff to inf is `value` plus that of `folded` over one period from there.
struct FoldedTail : FarPart {
  Expr folded;
};
std::optional<FoldedTail> folded_tail(const PeriodicProduct& product, const Expr& z, const Expr& start,
                                      const QuadratureGoal& goal);

}  // namespace reckon
