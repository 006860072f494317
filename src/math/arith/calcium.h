// Exact decisions about constants, by Calcium.
#pragma once

#include "math/term/expr.h"
#include "math/term/truth.h"

namespace reckon {

Truth calcium_is_zero(const Expr& constant);
// Whole coefficients, lowest first. Gives nothing unless the constant is shown to be algebraic.
std::optional<Exprs> minimal_polynomial(const Expr& constant);

}  // namespace reckon
