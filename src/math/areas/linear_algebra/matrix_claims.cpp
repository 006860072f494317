#include "math/areas/linear_algebra/matrix_claims.h"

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

Matrix adjoint(const Matrix& m) {
  return m.transposed().map([](const Expr& e) { return e.known(kReal) ? e : call("conj", {e}); });
}

Expr is_inner_product(const Exprs& a, const Exprs& b, const Expr& value) {
  return a.empty() ? equation(value, 0) : is_product(list({list(a)}), column_of(b), column_of({value}));
}

Expr is_principal_root(const Expr& root, const Expr& degree) {
  const bool shows_sign = !root.has_symbols() || root.known(kNonnegative);
  return shows_sign ? relation(">=", root, 0) : equation(root, pow(pow(root, degree), 1 / degree));
}

Expr needs_no_more(const Expr& answer, const Expr& question) {
  return answer.has_symbols() ? divides_safely(answer, question, {}) : boolean(true);
}

std::optional<Statement> statement_of(const MatrixClaims& claims) {
  if (!std::ranges::all_of(claims.parts, is_within_reach)) return std::nullopt;
  return Statement{Expr::raw(Kind::call, claims.parts, "and"), claims.in_words};
}

}  // namespace reckon
