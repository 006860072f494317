// Matrices and vectors: everything but eigenvalues and decompositions.
#pragma once

#include "math/areas/linear_algebra/matrix_claims.h"

namespace reckon {

Candidate find_determinant(const OfMatrix& q);
Candidate find_trace(const OfMatrix& q);
Candidate find_inverse(const OfMatrix& q);
// That there is no inverse. Without symbols, the witness is a vector that A sends to 0.
std::optional<Candidate> find_singularity(const OfMatrix& q);
Candidate find_rank(const OfMatrix& q);  // The witness is the reduced echelon form.
Candidate find_echelon_form(const OfMatrix& q);
Candidate find_null_space(const OfMatrix& q);

struct MatrixEquation : OfMatrix {
  using OfMatrix::OfMatrix;
  Exprs b = required("b", takes::list);

  Expr augmented() const { return a.beside(Matrix::column(b)).to_expr(); }
  bool has_parameters() const { return rows().has_symbols() || list(b).has_symbols(); }
};
// If there is no solution, the witness is a combination of the equations that reads 0 = 1.
Candidate solve_by_elimination(const MatrixEquation& q);

struct Transposition : Question {
  using Question::Question;
  Expr a = required("A", takes::any);

  Expr rows() const { return is_matrix(a) ? a : list({a}); }
};
Candidate find_transpose(const Transposition& q);

struct IdentityMatrix : Question {
  using Question::Question;
  Integer n = required("n", takes::integer);
};
Candidate make_identity(const IdentityMatrix& q);

struct VectorPair : Question {
  using Question::Question;
  Exprs a = required("a", takes::list);
  Exprs b = required("b", takes::list);

  Expr both() const { return list({list(a), list(b)}); }
  static bool has_parameters() { return false; }  // None that could need a condition.
};
Candidate find_dot_product(const VectorPair& q);
Candidate find_cross_product(const VectorPair& q);

struct VectorNorm : Question {
  using Question::Question;
  Expr a = required("a", takes::any);
  std::optional<Expr> p = optional("p", takes::scalar);

  Exprs sizes() const;  // The absolute values of the entries.
  static bool has_parameters() { return false; }
};
Candidate find_norm(const VectorNorm& q);

}  // namespace reckon
