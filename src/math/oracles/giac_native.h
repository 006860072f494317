// Giac's headers compile only as C++17, so this one file is built that way and does nothing but convert trees.
#pragma once

#include "math/term/expr.h"

namespace reckon {

void start_giac();  // It fills its tables, which takes as long as all the rest of a start. Only the first call works.

// Both trees are raw and use Giac's names for functions. Text stands for one of Giac's keywords, and is ours.
Expr call_giac(const std::string& function, const Exprs& args);

std::string giac_version();

}  // namespace reckon
