// Inverse Laplace transforms of terms with a root of s in them.
#pragma once

#include "math/areas/integrals/premises.h"

namespace reckon {

// Nothing if no rule fits.
std::optional<Expr> original_of_root(const Expr& term, const Expr& s, const Expr& t, CasePremises& premises);
// Of a power times a function with a known Mellin transform, about some centre. A polynomial part goes to `rational`.
std::optional<Expr> original_by_mellin(const Expr& term, const Expr& s, const Expr& t, CasePremises& premises,
                                       Exprs& rational);

}  // namespace reckon
