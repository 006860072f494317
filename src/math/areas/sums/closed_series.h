// Derived closed forms of infinite sums and products over k = 0, 1, 2, ..., whose terms all have values.
#pragma once

#include "math/areas/sums/premises.h"

namespace reckon {

// Each shows that it converges under the premises that it adds, or fails as `unable`.
Expr closed_series(const Expr& term, const Expr& k, Premises& premises);
Expr closed_tails(const Exprs& tails, const Expr& k, Premises& premises);  // The sum of those series.
Expr closed_endless_product(const Expr& factor, const Expr& k, Premises& premises);

// A short form of a total of these. With `is_real`, its imaginary part is known to be 0.
Expr readable_total(const Expr& total, bool is_real);

}  // namespace reckon
