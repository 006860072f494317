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
std::pair<Matrix, Matrix> jordan_form(const Matrix& m, const Scope& scope);     // P and J, with m = P*J*inverse(P).
Matrix matrix_exponential(const Matrix& m, const Expr& t, const Scope& scope);  // exp(m*t), in real form if m is real.

// m^n is the sum of these weights times value^n, for each whole n if m is invertible. The eigenvalue 0 has no part, so
// for another m it is right from n = the size of the largest Jordan block of 0.
struct PowerPart {
  Expr value;
  Matrix weights;  // Polynomials in n.
};
std::vector<PowerPart> parts_of_matrix_power(const Matrix& m, const Expr& n, const Scope& scope);

}  // namespace reckon
