// A normal form of sums and products that have stayed such, by linearity, shifts of the index, the order of summation,
// and the splitting of ranges. Two forms that come out the same are equal; others may be equal too.
#pragma once

#include "math/term/folds.h"

namespace reckon {

// It is equal to e wherever the `known` conditions hold. Ranges are aligned across all of e, so the two sides of an
// equation go in together.
Expr with_normal_folds(const Expr& e, const Exprs& known);
// It also splits off the last terms of each range that ends at n + 1 or beyond, as a step of induction needs.
Expr with_peeled_folds(const Expr& e, const Exprs& known);

// The normal form, with a symbol in the place of each opaque term. If that condition holds, e does.
Expr in_free_terms(const Expr& e, const Exprs& known);

// Whether the real term is not negative, as a sum of few `known` bounds and of what has that sign by its shape.
bool follows_from_bounds(const Expr& gap, const Exprs& known);

}  // namespace reckon
