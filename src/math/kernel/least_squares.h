// The digits of a least-squares fit whose exact value is too long to write.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// Just one combination of the terms is nearest to the target, by the sum of squares over the data, and its
// coefficients round to the decimals. The terms and the target are real formulas in the variables, each of which has a
// list of values in `columns`.
Expr is_nearest_combination(const Exprs& terms, const Expr& target, const Exprs& variables, const Exprs& columns,
                            const Exprs& decimals);

struct Rule;
std::vector<Rule> least_squares_rules();

}  // namespace reckon
