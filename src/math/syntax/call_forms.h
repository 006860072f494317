// The further ways to write a call of our own names: ranges in brackets, several variables, and equations for points.
#pragma once

#include "math/term/expr.h"

namespace reckon {

Expr own_call(const std::string& name, Exprs args);  // Gives a raw tree, with the arguments that the op declares.

}  // namespace reckon
