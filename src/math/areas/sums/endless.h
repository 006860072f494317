// The methods of sum and product over an infinite range, and their test.
#pragma once

#include "math/areas/sums/fold_methods.h"

namespace reckon {

std::vector<FoldMethod> endless_methods(Kind kind);
Check test_endless(const Fold& q, const Candidate& answer);

std::optional<Expr> sum_as_zeta(const Range& sum);  // Of (k + a)^-s, where s is not a whole number.

}  // namespace reckon
