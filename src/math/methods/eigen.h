// Eigenvalues are the roots of the characteristic polynomial, and the rest comes from them by elimination. With
// symbols, a result holds for their generic values, and it is for the caller to check it and to state its conditions.
#pragma once

#include "math/arith/matrix.h"
#include "math/arith/polynomial_roots.h"
#include "math/methods/elimination.h"
#include "math/term/scope.h"

namespace reckon {

std::vector<Root> eigenvalues(const Matrix& m, const Scope& scope);
std::vector<Exprs> eigenspace(const Matrix& m, const Expr& value, const Scope& scope);
std::pair<Matrix, Matrix> jordan_form(const Matrix& m, const Scope& scope);  // P and J, with m = P*J*inverse(P).
// f(m), for f a formula in x. In real form if m is real.
Matrix matrix_function(const Matrix& m, const Expr& f, const Expr& x, const Scope& scope);
Matrix matrix_exponential(const Matrix& m, const Expr& t, const Scope& scope);  // exp(m*t).

}  // namespace reckon
