// What the answers modulo a number claim. None of it needs the modulus to be prime.
#include "math/areas/linear_algebra/residue_matrices.h"
#include "math/arith/bareiss.h"
#include "math/kernel/matrix_congruences.h"

namespace reckon::modulo {
namespace {

bool has_residues(const Expr& matrix, size_t rows, size_t columns, const Integer& modulus) {
  return has_size(matrix, rows, columns) && std::ranges::all_of(Matrix(matrix).entries(), [&modulus](const Expr& e) {
           return e.is_integer() && e.integer() >= 0 && e.integer() < modulus;
         });
}

bool is_nonzero_row(const Expr& row, size_t size, const Integer& modulus) {
  return has_residues(list({row}), 1, size, modulus) && row != list(Exprs(size));
}

// The rows of the echelon form are combinations of A's, and A's are combinations of them.
struct RowSpace {
  MatrixClaims claims;
  std::vector<size_t> pivots;
};

std::optional<RowSpace> row_space(const Matrix& m, const Integer& modulus, const Candidate& answer,
                                  std::string in_words) {
  if (!answer.has_value() || answer.witnesses.size() != 2) return std::nullopt;
  const Matrix a = residues(m, modulus);
  const Expr& rows = answer.witnesses[0];
  if (rows == list({})) return RowSpace{claims_of_zero(a), {}};
  const auto pivots =
      has_residues(rows, rows.size(), a.columns(), modulus) ? leading_columns(Matrix(rows)) : std::nullopt;
  if (!pivots || pivots->size() != rows.size()) return std::nullopt;
  return RowSpace{{{is_reduced_echelon(rows), is_product_modulo(answer.witnesses[1], a.to_expr(), rows, modulus),
                    is_product_modulo(columns_at(a, *pivots).to_expr(), rows, a.to_expr(), modulus)},
                   std::move(in_words)},
                  *pivots};
}

// A vector that A sends to 0 is fixed by its free entries. So those whose free entries are the identity span them all.
MaybeClaims with_null_space(RowSpace space, const Matrix& m, const Expr& basis, const Integer& modulus) {
  const std::vector<size_t> free = other_columns(space.pivots, m.columns());
  if (free.empty()) return basis == list({}) ? std::optional(space.claims) : std::nullopt;
  if (!has_residues(basis, free.size(), m.columns(), modulus) ||
      columns_at(Matrix(basis), free).entries() != Matrix::identity(free.size()).entries())
    return std::nullopt;
  space.claims.parts.push_back(is_product_modulo(residues(m, modulus).to_expr(), Matrix(basis).transposed().to_expr(),
                                                 zero_matrix(m.rows(), free.size()), modulus));
  return space.claims;
}

MaybeClaims claims_of_contradiction(const MatrixEquation& q, const Exprs& witnesses) {
  const Integer& modulus = *q.modulus;
  if (witnesses.size() != 1 || !is_nonzero_row(witnesses[0], q.a.rows(), modulus)) return std::nullopt;
  const Expr multiples = list(witnesses);
  const Matrix system = residues(Matrix(q.augmented()), modulus);
  Exprs contradiction(system.columns());
  contradiction.back() = residues(Matrix(multiples) * system, modulus).entries().back();
  if (contradiction.back() == 0) return std::nullopt;
  return MatrixClaims{{is_product_modulo(multiples, system.to_expr(), list({list(contradiction)}), modulus)},
                      "a combination of the equations is a contradiction"};
}

}  // namespace

MaybeClaims claims_of_determinant(const MatrixOverRing& q, const Candidate& answer) {
  const Expr value = column_of({answer.value});
  if (!answer.has_value() || answer.witnesses.size() != 1 || !has_residues(value, 1, 1, *q.modulus))
    return std::nullopt;
  return MatrixClaims{{has_determinant(residues(q.a, *q.modulus).to_expr(), answer.witnesses[0]),
                       is_product_modulo(column_of(answer.witnesses), column_of({1}), value, *q.modulus)},
                      "it is the remainder of what fraction-free elimination gives"};
}

MaybeClaims claims_of_inverse(const MatrixOverRing& q, const Candidate& answer) {
  const size_t n = q.a.square().rows();
  const Expr a = residues(q.a, *q.modulus).to_expr();
  if (has_residues(answer.value, n, n, *q.modulus)) {
    return MatrixClaims{{is_product_modulo(a, answer.value, Matrix::identity(n).to_expr(), *q.modulus)},
                        "A times it is congruent to the identity"};
  }
  if (answer.has_value() || answer.witnesses.size() != 1 || !is_nonzero_row(answer.witnesses[0], n, *q.modulus))
    return std::nullopt;
  return MatrixClaims{{is_product_modulo(list(answer.witnesses), a, zero_matrix(1, n), *q.modulus)},
                      "A sends a vector to 0"};
}

MaybeClaims claims_of_rank(const MatrixOverRing& q, const Candidate& answer) {
  const auto space = row_space(q.a, *q.modulus, answer, "so many rows in echelon form span the rows of A");
  return space && answer.value == std::ssize(space->pivots) ? std::optional(space->claims) : std::nullopt;
}

MaybeClaims claims_of_echelon_form(const MatrixOverRing& q, const Candidate& answer) {
  const auto space = row_space(q.a, *q.modulus, answer, "it is in reduced echelon form, and has the row space of A");
  if (!space || space->pivots.size() > q.a.rows()) return std::nullopt;
  Exprs rows = answer.witnesses[0].args();
  rows.resize(q.a.rows(), list(Exprs(q.a.columns())));
  return answer.value == list(rows) ? std::optional(space->claims) : std::nullopt;
}

MaybeClaims claims_of_null_space(const MatrixOverRing& q, const Candidate& answer) {
  const auto space =
      row_space(q.a, *q.modulus, answer, "they are independent, A times each is 0, and the rank leaves no more");
  return space ? with_null_space(*space, q.a, answer.value, *q.modulus) : std::nullopt;
}

MaybeClaims claims_of_solution(const MatrixEquation& q, const Candidate& answer) {
  if (!answer.has_value()) return claims_of_contradiction(q, answer.witnesses);
  const Integer& modulus = *q.modulus;
  const size_t n = q.a.columns();
  auto space = row_space(q.a, modulus, answer, "A times it is congruent to b, and the rank leaves no other solution");
  if (!space || !has_size(list({answer.value}), 1, n)) return std::nullopt;
  Exprs free;
  for (const size_t column : other_columns(space->pivots, n)) free.push_back(answer.value[column]);
  if (symbols_of(list(free)).size() != free.size() ||
      !std::ranges::all_of(free, [](const Expr& t) { return t.is(Kind::symbol); }))
    return std::nullopt;
  const AffineFamily family(answer.value, free);
  if (!has_residues(list({family.start}), 1, n, modulus)) return std::nullopt;
  space->claims.parts.push_back(family.adds_up);
  space->claims.parts.push_back(is_product_modulo(residues(q.a, modulus).to_expr(), column_of(family.start.args()),
                                                  residues(Matrix::column(q.b), modulus).to_expr(), modulus));
  return with_null_space(*space, q.a, family.directions, modulus);
}

}  // namespace reckon::modulo
