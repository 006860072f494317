// Polynomials in the six waves of one angle.
#pragma once

#include "math/integrands/waves/problem.h"

namespace reckon::wave_family {

bool is_polynomial_in_waves(const Expr& form, const Problem& problem);
Expr integral_of_monomial(const Expr& monomial, const Problem& problem);  // A constant times s^m*c^n, m and n whole.
Expr integral_of_polynomial(const Expr& form, const Problem& problem);

}  // namespace reckon::wave_family
