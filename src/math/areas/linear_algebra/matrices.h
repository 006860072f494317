// Matrices and vectors: elimination, and the products of vectors.
#pragma once

#include "math/areas/linear_algebra/matrix_claims.h"

namespace reckon {

struct MatrixOverRing : OfMatrix {
  using OfMatrix::OfMatrix;
  std::optional<Integer> modulus = optional("modulus", takes::integer);
};

Candidate find_determinant(const MatrixOverRing& q);
Candidate find_trace(const OfMatrix& q);
Candidate find_inverse(const MatrixOverRing& q);
// That there is no inverse. Without symbols, the witness is a vector that A sends to 0.
std::optional<Candidate> find_singularity(const MatrixOverRing& q);
Candidate find_rank(const MatrixOverRing& q);  // The witness is the reduced echelon form.
Candidate find_echelon_form(const MatrixOverRing& q);
Candidate find_null_space(const MatrixOverRing& q);

struct MatrixAndColumn : OfMatrix {
  using OfMatrix::OfMatrix;
  Exprs b = required("b", takes::list);

  void require_one_for_each_row() const;
  Expr augmented() const { return a.beside(Matrix::column(b)).to_expr(); }
  bool has_parameters() const { return rows().has_symbols() || list(b).has_symbols(); }
};

struct MatrixEquation : MatrixAndColumn {
  using MatrixAndColumn::MatrixAndColumn;
  std::optional<Integer> modulus = optional("modulus", takes::integer);
};
// From the echelon form of a system that has solutions, with a new symbol for each free unknown.
Candidate general_solution(const MatrixEquation& q, const Echelon& echelon,
                           const std::function<Expr(const Expr&)>& negated);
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

}  // namespace reckon
