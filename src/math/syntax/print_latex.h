// Output for a typesetter.
#pragma once

#include "math/term/expr.h"

namespace reckon {

std::string to_latex(const Expr& e);

}  // namespace reckon
