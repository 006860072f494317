#pragma once

#include "math/term/expr.h"

namespace reckon {

// + and * where some operands are lists or matrices. Flat lists combine entry by entry, with a scalar too.
Expr list_arithmetic(Kind kind, const Exprs& operands);
bool is_flat_list(const Expr& e);

}  // namespace reckon
