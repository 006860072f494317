// Agreement to 30 digits says nothing of parts that lie deeper than that. This looks at them.
#pragma once

#include "math/arith/fine_detail.h"

namespace reckon {

// For two scalars whose leading digits agree at the sample. `no` is rigorous. `yes` says that they agree to 30 digits
// beyond their finest part, and is given at once if they have no deep one.
Truth agree_in_detail(const Expr& a, const Expr& b, const Substitution& sample);

}  // namespace reckon
