// The measure by which one of several equal forms is chosen.
#pragma once

#include "math/term/expr.h"

namespace reckon {

size_t printed_size(const Expr& e);    // How many names and numbers it prints, roughly.
Expr shortest_of(const Exprs& forms);  // The first wins a tie.

}  // namespace reckon
