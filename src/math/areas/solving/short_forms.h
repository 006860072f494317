// Closed forms for a zero that is known by its digits. A match of digits is only a guess until it is confirmed exactly.
#pragma once

#include "math/arith/enclose.h"

namespace reckon {

Exprs short_forms_in(const Ball& place);  // Guesses.
bool vanishes_exactly(const Expr& f, const Expr& x, const Expr& place, const Scope& scope);

// A short zero of f that is the only one near the place, where f is strictly monotone.
std::optional<Expr> short_zero_at(const Ball& place, const Expr& f, const Expr& x, const Scope& scope);

}  // namespace reckon
