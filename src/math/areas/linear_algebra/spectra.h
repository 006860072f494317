// Eigenvalues, and what is built on them.
#pragma once

#include "math/areas/linear_algebra/matrix_claims.h"

namespace reckon {

struct CharacteristicPolynomial : OfMatrix {
  using OfMatrix::OfMatrix;
  std::optional<Expr> var = optional("var", takes::variable);

  Expr x() const { return var.value_or(Expr::symbol(contains(rows(), Expr::symbol("x")) ? "lambda" : "x")); }
};
Candidate find_characteristic_polynomial(const CharacteristicPolynomial& q);

Candidate find_eigenvalues(const OfMatrix& q);
Candidate find_eigenvectors(const OfMatrix& q);
Candidate find_jordan_form(const OfMatrix& q);
// If there is none, the witnesses are an eigenvalue, a vector v, and (A - value*I)*v, which is an eigenvector.
Candidate find_diagonal_form(const OfMatrix& q);

Candidate find_exponential(const OfMatrix& q);
Check test_exponential(const OfMatrix& q, const Candidate& answer);

Matrix gram_matrix(const Matrix& m);  // The smaller of its two products with its adjoint.
Candidate find_singular_values(const OfMatrix& q);
MaybeClaims are_singular_values(const Matrix& m, const Expr& listed);

}  // namespace reckon
