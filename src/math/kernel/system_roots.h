// What it means for decimals to be a solution of as many equations as there are unknowns.
#pragma once

#include "math/kernel/rule.h"

namespace reckon {

// The `gaps` all vanish at values of the unknowns that have the digits shown, and that meet the conditions. A decimal 0
// says that its unknown is within its radius of 0. The certificate is a list of the real parts of a point, a list of
// its imaginary parts, and a distance from it within which each unknown lies.
Expr has_common_zero_with_digits(const Exprs& gaps, const Exprs& unknowns, const Exprs& shown, const Exprs& conditions);

std::vector<Rule> system_root_rules();

}  // namespace reckon
