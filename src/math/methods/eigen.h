#pragma once

#include "math/arith/matrix.h"
#include "math/arith/polynomial_roots.h"

namespace reckon {

std::vector<Root> eigenvalues(const Matrix& m);
std::vector<Exprs> eigenspace(const Matrix& m, const Expr& value);
std::pair<Matrix, Matrix> jordan_form(const Matrix& m);  // P and J, with m = P*J*inverse(P).
// f(m), for f a formula in x. In real form if m is real.
Matrix matrix_function(const Matrix& m, const Expr& f, const Expr& x);
Matrix matrix_exponential(const Matrix& m, const Expr& t);  // exp(m*t).

}  // namespace reckon
