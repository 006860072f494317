// Gaussian elimination. Rational matrices go to FLINT; others are reduced here, with a proof for every zero pivot.
#pragma once

#include "math/arith/matrix.h"
#include "math/term/scope.h"

namespace reckon {

Matrix power(const Matrix& m, const Integer& count);  // Of factors, which is not negative.
Echelon row_reduce(const Matrix& m, const Scope& scope);
Matrix inverse(const Matrix& m, const Scope& scope);  // Fails with `undefined` if it is singular.
std::vector<Exprs> null_space(const Matrix& m, const Scope& scope);
// One solution, with 0 for each free unknown.
std::optional<Exprs> solve_linear(const Matrix& a, const Exprs& b, const Scope& scope);

}  // namespace reckon
