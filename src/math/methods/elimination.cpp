#include "math/methods/elimination.h"

#include <algorithm>
#include "base/failure.h"
#include "math/arith/flint_matrix.h"
#include "math/arith/polynomial.h"
#include "math/arith/sparse.h"
#include "math/evidence/zero.h"
#include "math/term/algebra.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Expr normal(const Expr& e) { return e.has_symbols() ? cancel(e) : e.size() == 0 ? e : rationalize(e); }

bool is_usable_pivot(const Expr& entry, const Scope& scope) {
  if (entry.size() == 0 || is_rational_in_symbols(entry)) return entry != 0;
  const Truth zero = is_zero(entry, scope);
  if (zero == Truth::unknown) fail(Fault::unable, "Cannot tell whether {} is 0. Simplify the entries.", quote(entry));
  return zero == Truth::no;
}

Echelon reduce_rational(const Matrix& m) {
  if (auto echelon = sparse_row_reduce(m)) return *std::move(echelon);
  FmpqMat reduced(m.rows(), m.columns());
  const auto rank = static_cast<size_t>(fmpq_mat_rref(reduced, FmpqMat(m)));
  Echelon result{reduced.to_matrix(), {}, {}};
  for (size_t column = 0; result.pivots.size() < rank; ++column) {
    if (result.reduced(result.pivots.size(), column) != 0) result.pivots.push_back(column);
  }
  return result;
}

}  // namespace

Matrix power(const Matrix& m, const Integer& count) {
  Matrix result = Matrix::identity(m.square().rows());
  for (auto bit = mpz_sizeinbase(count.get_mpz_t(), 2); bit-- > 0;) {
    size_t bits = 0;
    for (const Expr& entry : result.entries()) bits += entry.is_number() ? bits_of(entry.value()) : 0;
    if (bits > kMaxNumberBits) fail(Fault::too_large, "This power of the matrix has over ten million digits.");
    result = result * result;
    if (mpz_tstbit(count.get_mpz_t(), bit) != 0) result = result * m;
  }
  return result;
}

Echelon row_reduce(const Matrix& m, const Scope& scope) {
  if (m.is_rational()) return reduce_rational(m);
  Echelon result{m.map(normal), {}, {}};
  Matrix& a = result.reduced;
  for (size_t column = 0, top = 0; column < a.columns() && top < a.rows(); ++column) {
    std::optional<size_t> best;
    const auto rank = [&](size_t i) { return std::pair(a(i, column).has_symbols(), a(i, column).weight()); };
    for (size_t i = top; i < a.rows(); ++i) {
      if (!is_usable_pivot(a(i, column), scope)) {
        a(i, column) = 0;
      } else if (!best || rank(i) < rank(*best)) {
        best = i;
      }
    }
    if (!best) continue;
    const Expr pivot = a(*best, column);
    if (pivot.has_symbols()) result.divisors.push_back(pivot);
    for (size_t j = column; j < a.columns(); ++j) {
      std::swap(a(top, j), a(*best, j));
      a(top, j) = j == column ? 1 : normal(a(top, j) / pivot);
    }
    for (size_t i = 0; i < a.rows(); ++i) {
      const Expr factor = a(i, column);
      for (size_t j = column; j < a.columns() && i != top && factor != 0; ++j)
        a(i, j) = normal(a(i, j) - factor * a(top, j));
    }
    result.pivots.push_back(column);
    ++top;
  }
  return result;
}

Matrix inverse(const Matrix& m, const Scope& scope) {
  const size_t n = m.square().rows();
  const Matrix augmented = m.beside(Matrix::identity(n));
  const std::optional<Echelon> echelon = m.is_rational() ? sparse_row_reduce(augmented) : row_reduce(augmented, scope);
  if (!echelon) {
    FmpqMat result(n, n);
    if (fmpq_mat_inv(result, FmpqMat(m)) != 0) return result.to_matrix();
  } else if (echelon->pivots.back() == n - 1) {
    Matrix result(n, n);
    for (size_t i = 0; i < n * n; ++i) result(i / n, i % n) = echelon->reduced(i / n, n + i % n);
    return result;
  }
  fail(Fault::undefined, "The matrix is singular, so it has no inverse. Try nullspace or linsolve.");
}

std::vector<Exprs> null_space(const Matrix& m, const Scope& scope) {
  const Echelon echelon = row_reduce(m, scope);
  std::vector<Exprs> basis;
  for (size_t free = 0; free < m.columns(); ++free) {
    if (std::ranges::binary_search(echelon.pivots, free)) continue;
    Exprs& vector = basis.emplace_back(m.columns());
    vector[free] = 1;
    for (size_t i = 0; i < echelon.pivots.size(); ++i) vector[echelon.pivots[i]] = -echelon.reduced(i, free);
  }
  return basis;
}

std::optional<Exprs> solve_linear(const Matrix& a, const Exprs& b, const Scope& scope) {
  const Echelon echelon = row_reduce(a.beside(Matrix::column(b)), scope);
  if (!echelon.pivots.empty() && echelon.pivots.back() == a.columns()) return std::nullopt;
  Exprs solution(a.columns());
  for (size_t i = 0; i < echelon.pivots.size(); ++i) solution[echelon.pivots[i]] = echelon.reduced(i, a.columns());
  return solution;
}

}  // namespace reckon
