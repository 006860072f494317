// An op on matrices says once what its answer claims, in the words of kernel/matrices.h. The statement, the search for
// certificates, the conditions on parameters and the numerical test all come from that list.
#pragma once

#include "math/kernel/matrices.h"
#include "math/language/op.h"

namespace reckon {

struct MatrixClaims {
  Exprs parts;
  std::string in_words;
};
using MaybeClaims = std::optional<MatrixClaims>;  // Nothing if the answer has not even the right shape.

struct OfMatrix : Question {
  using Question::Question;
  Matrix a = required("A", takes::matrix);

  Expr rows() const { return argument("A").value.value_or(0); }
  bool has_parameters() const { return rows().has_symbols(); }
};

bool has_size(const Expr& matrix, size_t rows, size_t columns);
Expr column_of(const Exprs& entries);
Expr zero_matrix(size_t rows, size_t columns);
bool is_diagonal(const Expr& matrix);
bool has_real_entries(const Matrix& m);
Matrix adjoint(const Matrix& m);
std::vector<Exprs> rows_in(const Matrix& m);
Matrix columns_at(const Matrix& m, const std::vector<size_t>& places);
std::vector<size_t> other_columns(const std::vector<size_t>& rising, size_t count);

Expr has_orthonormal_columns(const Matrix& m);
Expr is_inner_product(const Exprs& a, const Exprs& b, const Expr& value);  // With no conjugation.
Expr is_principal_root(const Expr& root, const Expr& degree);              // Of its own power, which is not negative.
Expr needs_no_more(const Expr& answer, const Expr& question);              // It has a value wherever the question has.

MatrixClaims claims_of_zero(const Matrix& m);
MaybeClaims claims_of_echelon(const OfMatrix& q, const Expr& form);  // That it is the reduced echelon form.

// A vector that should be linear in some symbols, taken apart.
struct AffineFamily {
  AffineFamily(const Expr& vector, Exprs free);

  Expr start;
  Expr directions;  // One for each symbol.
  Expr adds_up;     // The claim that the vector is made of these.
};

// Nothing if the kernel would take far longer than the method did.
std::optional<Statement> statement_of(const MatrixClaims& claims);
Proof certificates_for(const Statement& statement, const Scope& scope);
// What must not be 0 for the claims to hold, beyond what is assumed. Fails with `unable` if the assumptions forbid it.
Exprs conditions_for(const Exprs& claims, const Scope& scope);
Check test_claims(const MatrixClaims& claims, const Scope& scope);

// An op's own test, if it has one, is for the answers that make no claims, as rounded ones do not.
template <typename Q>
Op declare_claiming(MaybeClaims (*claims_of)(const Q&, const Candidate&), Declaration<Q> op) {
  for (auto& method : op.methods) {
    method = [claims_of, plain = method](const Q& q) {
      std::optional<Candidate> answer = plain(q);
      if (!answer || !answer->has_value() || !q.has_parameters()) return answer;
      if (const MaybeClaims claims = claims_of(q, *answer)) {
        const Exprs needed = conditions_for(claims->parts, q.scope.assuming(answer->conditions));
        answer->conditions.insert(answer->conditions.end(), needed.begin(), needed.end());
      }
      return answer;
    };
  }
  op.statement = [claims_of](const Q& q, const Candidate& answer) {
    const MaybeClaims claims = claims_of(q, answer);
    return claims ? statement_of(*claims) : std::nullopt;
  };
  op.certify = [](const Q& q, const Candidate& answer, const Statement& statement) {
    return certificates_for(statement, q.scope.assuming(answer.conditions));
  };
  op.test = [claims_of, own = op.test](const Q& q, const Candidate& answer) {
    const MaybeClaims claims = claims_of(q, answer);
    return claims ? test_claims(*claims, q.scope.assuming(answer.conditions)) : own ? own(q, answer) : refuted();
  };
  return declare(std::move(op));
}

}  // namespace reckon
