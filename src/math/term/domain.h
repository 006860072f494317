// Where a function of real arguments is real and has a value.
#pragma once

#include "math/term/expr.h"

namespace reckon {

Exprs real_domain(const Expr& e);  // The conditions of the outermost function or power alone.

}  // namespace reckon
