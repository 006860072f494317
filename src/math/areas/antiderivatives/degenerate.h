// Values of a parameter at which a formula loses its value on a whole stretch, though no denominator shows it.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

// The conditions that exclude them, such as a != 0 for log(asinh(a*x)), if the scope does not.
Exprs conditions_against_degeneracy(const Expr& answer, const Expr& question, const Expr& x, const Scope& scope);

}  // namespace reckon
