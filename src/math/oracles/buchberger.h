// Groebner bases by Calcium's plain Buchberger algorithm, which gives up early on a large one.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// A reduced basis, as a list. Nothing if there are parameters. The order is "lex", "grlex" or "grevlex".
std::optional<Expr> small_groebner_basis(const Exprs& polynomials, const Exprs& variables, std::string_view order);

}  // namespace reckon
