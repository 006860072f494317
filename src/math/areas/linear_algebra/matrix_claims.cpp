#include "math/areas/linear_algebra/matrix_claims.h"

#include "math/arith/bareiss.h"
#include "math/arith/polynomial.h"
#include "math/kernel/identity.h"

namespace reckon {
namespace {

// The kernel's elimination is plain, where FLINT's is modular. Up to these sizes it takes a few hundredths of a second.
constexpr size_t kMostRationalRows = 50;
constexpr size_t kMostRowsSquaredTimesBits = 60'000'000;
constexpr size_t kMostSymbolicRows = 16;
constexpr size_t kMostRowsWithNamedRoots = 4;  // Calcium works in the field of all the roots, of degree up to n!.

bool is_within_reach(const Expr& claim) {
  const bool is_spectrum = claim.is_named("?spectrum");
  if (!is_spectrum && !claim.is_named("?determinant")) return true;
  const size_t rows = claim[0].size();
  if (rows > kMostRationalRows) return false;
  if (is_spectrum && has_call(claim[1], "root_of")) return rows <= kMostRowsWithNamedRoots;
  const Matrix m(claim[0]);
  if (is_spectrum || !m.is_rational()) return rows <= kMostSymbolicRows;
  size_t bits = 0;
  for (const Expr& entry : m.entries()) bits += bits_of(entry.value());
  return rows * rows * bits <= kMostRowsSquaredTimesBits;
}

}  // namespace

bool has_size(const Expr& matrix, size_t rows, size_t columns) {
  return is_matrix(matrix) && matrix.size() == rows && matrix[0].size() == columns;
}

Expr column_of(const Exprs& entries) {
  return list(mapped(entries, [](const Expr& entry) { return list({entry}); }));
}

Expr zero_matrix(size_t rows, size_t columns) { return list(Exprs(rows, list(Exprs(columns)))); }

bool is_diagonal(const Expr& matrix) {
  const Matrix m(matrix);
  for (size_t k = 0; k < m.entries().size(); ++k) {
    if (k / m.columns() != k % m.columns() && m.entries()[k] != 0) return false;
  }
  return true;
}

bool has_real_entries(const Matrix& m) {
  return std::ranges::all_of(m.entries(), [](const Expr& e) { return e.known(kReal); });
}

Matrix adjoint(const Matrix& m) {
  return m.transposed().map([](const Expr& e) { return e.known(kReal) ? e : call("conj", {e}); });
}

std::vector<Exprs> rows_in(const Matrix& m) {
  std::vector<Exprs> rows;
  for (size_t i = 0; i < m.rows(); ++i) rows.push_back(m.row(i));
  return rows;
}

Matrix columns_at(const Matrix& m, const std::vector<size_t>& places) {
  Matrix chosen(m.rows(), places.size());
  for (size_t i = 0; i < m.rows(); ++i) {
    for (size_t k = 0; k < places.size(); ++k) chosen(i, k) = m(i, places[k]);
  }
  return chosen;
}

std::vector<size_t> other_columns(const std::vector<size_t>& rising, size_t count) {
  std::vector<size_t> others;
  for (size_t j = 0; j < count; ++j) {
    if (!std::ranges::binary_search(rising, j)) others.push_back(j);
  }
  return others;
}

Expr has_orthonormal_columns(const Matrix& m) {
  return is_product(adjoint(m).to_expr(), m.to_expr(), Matrix::identity(m.columns()).to_expr());
}

Expr is_inner_product(const Exprs& a, const Exprs& b, const Expr& value) {
  return a.empty() ? equation(value, 0) : is_product(list({list(a)}), column_of(b), column_of({value}));
}

Expr is_principal_root(const Expr& root, const Expr& degree) {
  if (root.has_decimals() && root.known(kNonnegative)) return boolean(true);  // Its ball may reach below 0.
  const bool shows_sign = !root.has_symbols() || root.known(kNonnegative);
  return shows_sign ? relation(">=", root, 0) : equation(root, pow(pow(root, degree), 1 / degree));
}

Expr needs_no_more(const Expr& answer, const Expr& question) {
  return answer.has_symbols() ? divides_safely(answer, question, {}) : boolean(true);
}

MatrixClaims claims_of_zero(const Matrix& m) {
  return {{equation(m.to_expr(), zero_matrix(m.rows(), m.columns()))}, "every entry is 0"};
}

// A is its own pivot columns times the nonzero rows, and those columns are independent, so both have one row space.
MaybeClaims claims_of_echelon(const OfMatrix& q, const Expr& form) {
  const auto pivots = has_size(form, q.a.rows(), q.a.columns()) ? leading_columns(Matrix(form)) : std::nullopt;
  if (!pivots) return std::nullopt;
  if (pivots->empty()) return MatrixClaims{{equation(q.rows(), form)}, "it is the zero matrix"};
  const size_t rank = pivots->size();
  const Expr columns = columns_at(q.a, *pivots).to_expr();
  const Expr rows = list(Exprs(form.args().begin(), form.args().begin() + static_cast<long>(rank)));
  return MatrixClaims{{is_reduced_echelon(form), needs_no_more(form, q.rows()), is_product(columns, rows, q.rows()),
                       has_rank_at_least(columns, rank)},
                      "the independent pivot columns, times the rows of the echelon form, give A"};
}

AffineFamily::AffineFamily(const Expr& vector, Exprs free) {
  Matrix parts(free.size() + 1, vector.size());  // The direction of each free symbol, and then the rest.
  for (size_t j = 0; j < vector.size(); ++j) {
    for (const auto& [part, factor] : collect_terms(vector[j], free))
      parts(static_cast<size_t>(std::ranges::find(free, part) - free.begin()), j) = factor;
  }
  Exprs rows = parts.to_expr().args();
  start = rows.back();
  rows.pop_back();
  directions = list(rows);
  free.emplace_back(1);
  adds_up = is_product(list({list(free)}), parts.to_expr(), list({vector}));
}

std::optional<Statement> statement_of(const MatrixClaims& claims) {
  if (!std::ranges::all_of(claims.parts, is_within_reach)) return std::nullopt;
  return Statement{Expr::raw(Kind::call, claims.parts, "and"), claims.in_words};
}

}  // namespace reckon
