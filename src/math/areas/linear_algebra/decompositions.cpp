// LU by Gaussian elimination, QR by Gram and Schmidt's process, and Cholesky's factor by symmetric elimination, all in
// exact arithmetic. An entry that is not shown to be 0 is divided by, and the claims of the answer must bear that out.
#include "math/areas/linear_algebra/decompositions.h"

#include "math/areas/linear_algebra/subspaces.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/methods/elimination.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Candidate no_factor(std::string_view reason, std::string_view advice, Exprs conditions, Exprs witnesses) {
  const std::string where = conditions.empty() ? "" : " for " + quote(call("and", conditions));
  Candidate none = Candidate::no_value(fmt::format("The matrix is not {}{}. Try {}.", reason, where, advice));
  none.conditions = std::move(conditions);
  none.witnesses = std::move(witnesses);
  return none;
}

std::optional<Candidate> asymmetry(const OfMatrix& q) {
  const Matrix mirrored = adjoint(q.a.square());
  for (long i = 0; i < static_cast<long>(q.a.rows()); ++i) {
    for (long j = i; j < static_cast<long>(q.a.rows()); ++j) {
      const Expr gap = q.a(i, j) - mirrored(i, j);
      if (is_zero(gap, q.scope) == Truth::no)
        return no_factor("symmetric", "lu", conditions_for({is_not_zero(gap, q.rows())}, q.scope), {i, j});
    }
  }
  return std::nullopt;
}

// The row v, with v[k] = 1 and nothing after it, for which v*A*adjoint(v) is the pivot of step k.
Expr pivot_direction(const Matrix& a, size_t k, const Scope& scope) {
  Exprs v;
  if (k > 0) {
    Matrix block(k, k);
    Exprs right(k);
    for (size_t i = 0; i < k * k; ++i) block(i / k, i % k) = a(i % k, i / k);
    for (size_t j = 0; j < k; ++j) right[j] = -a(k, j);
    v = solve_linear(block, right, scope).value_or(Exprs(k));
  }
  v.emplace_back(1);
  v.resize(a.rows());
  return list(v);
}

}  // namespace

Candidate find_lu(const OfMatrix& q) {
  Matrix u = q.a;
  const size_t n = u.rows();
  Matrix l(n, n);
  Matrix p = Matrix::identity(n);
  for (size_t top = 0, column = 0; top < n && column < u.columns(); ++column) {
    size_t pivot = top;
    for (; pivot < n && is_zero(u(pivot, column), q.scope) == Truth::yes; ++pivot) u(pivot, column) = 0;
    if (pivot == n) continue;
    for (Matrix* m : {&u, &l, &p}) {
      for (size_t j = 0; j < m->columns(); ++j) std::swap((*m)(top, j), (*m)(pivot, j));
    }
    for (size_t i = top + 1; i < n; ++i) {
      l(i, top) = in_lowest_terms(u(i, column) / u(top, column));
      for (size_t j = column; j < u.columns(); ++j)
        u(i, j) = j == column ? 0 : in_lowest_terms(u(i, j) - l(i, top) * u(top, j));
    }
    ++top;
  }
  return list({p.to_expr(), shifted(l, -1).to_expr(), u.to_expr()});
}

Candidate find_qr(const OfMatrix& q) {
  const std::vector<OrthogonalVector> basis = orthogonalized(rows_in(q.a.transposed()), q.scope);
  if (basis.empty()) return Candidate::no_value("The zero matrix has no QR decomposition with independent columns.");
  Exprs units;
  Exprs r;
  for (const OrthogonalVector& u : basis) {
    const Expr scale = 1 / sqrt(u.square);
    units.push_back(list(u.unit()));
    r.push_back(list(mapped((adjoint(Matrix::column(u.entries)) * q.a).entries(),
                            [&scale](const Expr& e) { return in_lowest_terms(e) * scale; })));
  }
  return list({Matrix(list(units)).transposed().to_expr(), list(r)});
}

Candidate find_cholesky(const OfMatrix& q) {
  if (std::optional<Candidate> none = asymmetry(q)) return *std::move(none);
  Matrix m = q.a;
  const size_t n = m.rows();
  Matrix l(n, n);
  Candidate answer(0);
  for (size_t k = 0; k < n; ++k) {
    const auto sign = sign_of(m(k, k), q.scope.assuming(answer.conditions));
    if (sign && *sign <= 0) {
      const Expr direction = pivot_direction(q.a, k, q.scope);
      const bool rests_on_pivots = direction.has_symbols() || m(k, k).has_symbols();
      return no_factor("positive definite", "lu or eigenvalues", rests_on_pivots ? answer.conditions : Exprs(),
                       {direction});
    }
    if (!sign) answer.conditions.push_back(relation(">", m(k, k), 0));
    for (size_t i = k; i < n; ++i) {
      l(i, k) = i == k ? sqrt(m(k, k)) : m(i, k) / sqrt(m(k, k));
      for (size_t j = k + 1; j <= i; ++j)
        m(i, j) = in_lowest_terms(m(i, j) - m(i, k) * call("conj", {m(j, k)}) / m(k, k));
    }
  }
  answer.value = l.to_expr();
  return answer;
}

}  // namespace reckon
