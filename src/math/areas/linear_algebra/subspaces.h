// Bases, projections and the Kronecker product. The inner product conjugates its first vector.
#pragma once

#include "math/areas/linear_algebra/matrices.h"

namespace reckon {

Expr in_lowest_terms(const Expr& e);
Expr without_waves_squared(const Expr& e);  // cos(t)^2 + sin(t)^2 is 1.

struct OrthogonalVector {
  Exprs entries;
  Expr square;   // Of its length. Square roots are taken only at the end.
  size_t place;  // Of the given vector that it comes from.

  Exprs unit() const;
};
// Gram and Schmidt's process. A vector that depends on those before it is passed over.
std::vector<OrthogonalVector> orthogonalized(const std::vector<Exprs>& vectors, const Scope& scope);

struct SpanningVectors : Question {
  using Question::Question;
  Expr vectors = required("vectors", takes::any);
  std::string orthonormal = defaulted("orthonormal", takes::word, "true", {.choices = "true false"});

  Matrix as_rows() const;  // Each may be written as a row or a column.
  bool has_parameters() const { return vectors.has_symbols(); }
};
// The witness has, for each vector of the answer, its share in each of the given ones.
Candidate find_orthogonal_basis(const SpanningVectors& q);

Candidate find_column_space(const OfMatrix& q);  // The witness is the reduced echelon form.
Candidate find_pseudoinverse(const OfMatrix& q);
// If the columns are dependent, the witness is a y of which the answer is adjoint(A)*A*y.
Candidate find_least_squares(const MatrixAndColumn& q);

struct KroneckerFactors : Question {
  using Question::Question;
  Expr factors = required("factors", takes::any, {.gathers = true});

  std::vector<Matrix> matrices() const;  // At least two.
  bool are_flat() const { return std::ranges::none_of(factors.args(), is_matrix); }
  static bool has_parameters() { return false; }  // None that could need a condition.
};
// The witnesses are the products of the first two factors, of the first three, and so on, short of the answer.
Candidate find_kronecker_product(const KroneckerFactors& q);

}  // namespace reckon
