// The singular value decomposition and the spectral norm: exact where that is short, and else in decimals.
#pragma once

#include "math/areas/linear_algebra/matrix_claims.h"

namespace reckon {

struct SingularDecomposition : OfMatrix {
  using OfMatrix::OfMatrix;
  std::string full = defaulted("full", takes::word, "false", {.choices = "true false"});

  // The columns of U or of V, which has so many rows.
  size_t width_for(size_t rows) const { return full == "true" ? rows : std::min(a.rows(), a.columns()); }
  bool has_shape(const Expr& factors) const;  // Three matrices of the right sizes, with S diagonal.
};

// The matrix or its adjoint, whichever has no more columns than rows.
inline Matrix tall_form(const Matrix& m) { return m.rows() < m.columns() ? adjoint(m) : m; }
// The answer for A, from the factors and the values of its tall form.
Candidate from_tall_form(const SingularDecomposition& q, const Matrix& u, const Exprs& values, const Matrix& v);

std::optional<Candidate> decompose_exactly(const SingularDecomposition& q);
MaybeClaims claims_of_svd(const SingularDecomposition& q, const Candidate& answer);
Candidate decompose_in_decimals(const SingularDecomposition& q);
Check test_decimal_svd(const SingularDecomposition& q, const Candidate& answer);

// The witness is the list of all the singular values.
std::optional<Candidate> exact_spectral_norm(const Matrix& m, const Scope& scope);
Expr decimal_spectral_norm(const Matrix& m, long digits);
Check test_spectral_norm(const Matrix& m, const Expr& value, long digits);

}  // namespace reckon
