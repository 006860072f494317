// Carries a tree, whole, from a fork to its parent. Both ends are the same program, so nothing is versioned or checked.
#pragma once

#include "math/term/expr.h"

namespace reckon {

std::string pack(const Expr& e);
Expr unpack(const std::string& bytes);

}  // namespace reckon
