// A solution x = 2 serves as 2 wherever a number is needed.
#pragma once

#include "math/term/expr.h"

namespace reckon {

bool is_solution(const Expr& e);  // x = formula or y(x) = formula, where the formula lacks its left side.
Expr as_numbers(const Expr& e);   // With each solution, in lists too, replaced by its right side.
// Whether name = value was typed. In an argument, that is a name for it and never a solution.
bool looks_named(const Expr& raw);

}  // namespace reckon
