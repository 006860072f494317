// Takes a linear term, or a monomial such as c*x^n, as the variable.
#pragma once

#include "math/integrands/powers/monomials.h"

namespace reckon {

// By t = line. The integrand's own sums come back in the form that they had.
std::optional<Expr> in_linear_variable(const Expr& f, const Expr& line, const Expr& x, const IntegralInT& integral);
// For a term whose powers stand inside the integrand's sums.
FamilyMethod by_inner_variable;

}  // namespace reckon
