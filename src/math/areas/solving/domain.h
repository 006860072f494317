// Where a formula is real and has a value. Simplifying can hide that: exp(log(x)) has become x.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// The conditions under which the input, as `written`, is real, less what is still to be seen in `remaining`.
Exprs hidden_domain(const Exprs& written, const Exprs& remaining);

}  // namespace reckon
