// Matrix factorizations and integer normal forms.
#include "math/areas/linear_algebra/ops.h"
#include "math/arith/critical.h"
#include "math/arith/flint_matrix.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/language/legacy.h"
#include "math/methods/elimination.h"
#include "math/methods/simplify.h"
// After FLINT's own.
#include <flint/fmpz_lll.h>

namespace reckon {
namespace {

Expr conjugate(const Expr& e) { return call("conj", {e}); }
Matrix adjoint(const Matrix& m) { return m.transposed().map(conjugate); }
Expr normal(const Expr& e) { return e.is_number() ? e : rationalize(e); }

bool is_upper(const Matrix& m) {
  for (size_t i = 0; i < m.entries().size(); ++i) {
    if (i % m.columns() < i / m.columns() && m.entries()[i] != 0) return false;
  }
  return true;
}

Answer where_defined(const Expr& factors, const Expr& matrix, const Scope& scope) {
  Answer answer(factors);
  answer.conditions = nonzero_conditions(factors, matrix, {}, scope);
  return answer;
}

Answer lu(const Args& a) {
  Matrix u(a[0]);
  const size_t n = u.rows();
  Matrix l(n, n);
  Matrix p = Matrix::identity(n);
  for (size_t top = 0, column = 0; top < n && column < u.columns(); ++column) {
    size_t pivot = top;
    for (; pivot < n && is_zero(u(pivot, column), a.scope) == Truth::yes; ++pivot) u(pivot, column) = 0;
    if (pivot == n) continue;
    for (Matrix* m : {&u, &l, &p}) {
      for (size_t j = 0; j < m->columns(); ++j) std::swap((*m)(top, j), (*m)(pivot, j));
    }
    for (size_t i = top + 1; i < n; ++i) {
      l(i, top) = normal(u(i, column) / u(top, column));
      for (size_t j = column; j < u.columns(); ++j) u(i, j) = j == column ? 0 : normal(u(i, j) - l(i, top) * u(top, j));
    }
    ++top;
  }
  return where_defined(list({p.to_expr(), shifted(l, -1).to_expr(), u.to_expr()}), a[0], a.scope);
}

Check check_lu(const Args& a, const Expr& r) {
  if (!is_upper(Matrix(r[2])) || !is_upper(Matrix(r[1]).transposed())) return refuted();
  return check_same((Matrix(r[1]) * Matrix(r[2])).to_expr(), (Matrix(r[0]) * Matrix(a[0])).to_expr(),
                    "L and U are triangular, and L*U is P*A", a.scope);
}

// Gram-Schmidt, taking square roots only at the end. Dependent columns are passed over.
Answer qr(const Args& a) {
  const Matrix m(a[0]);
  const Matrix columns = m.transposed();
  std::vector<std::pair<Exprs, Expr>> basis;  // Each with its squared length.
  const auto inner = [](const Exprs& u, const Exprs& v) {
    return normal((adjoint(Matrix::column(u)) * Matrix::column(v))(0, 0));
  };
  for (size_t j = 0; j < columns.rows(); ++j) {
    Exprs v = columns.row(j);
    for (const auto& [u, square] : basis) {
      const Expr share = inner(u, v) / square;
      for (size_t i = 0; i < v.size(); ++i) v[i] = normal(v[i] - share * u[i]);
    }
    if (const Expr square = inner(v, v); is_zero(square, a.scope) != Truth::yes) basis.emplace_back(v, square);
  }
  if (basis.empty()) fail(Fault::undefined, "The zero matrix has no QR decomposition with independent columns.");
  Exprs q;
  Exprs r;
  for (const auto& [u, square] : basis) {
    const Expr scale = 1 / sqrt(square);
    q.push_back(list(mapped(u, [&scale](const Expr& e) { return e * scale; })));
    r.push_back(list(
        mapped((adjoint(Matrix::column(u)) * m).entries(), [&scale](const Expr& e) { return normal(e) * scale; })));
  }
  return where_defined(list({Matrix(list(q)).transposed().to_expr(), list(r)}), a[0], a.scope);
}

Check check_qr(const Args& a, const Expr& r) {
  const Matrix q(r[0]);
  if (!is_upper(Matrix(r[1]))) return refuted();
  return check_same(list({(adjoint(q) * q).to_expr(), (q * Matrix(r[1])).to_expr()}),
                    list({Matrix::identity(q.columns()).to_expr(), a[0]}), "Q has orthonormal columns, and Q*R is A",
                    a.scope);
}

Answer cholesky(const Args& a) {
  Matrix m(a[0]);
  const size_t n = m.square().rows();
  if (check_same(adjoint(m).to_expr(), a[0], "", a.scope).refuted())
    fail(Fault::undefined, "The matrix is not symmetric. Try lu.");
  Matrix l(n, n);
  Answer answer(0);
  for (size_t k = 0; k < n; ++k) {
    const auto sign = sign_of(m(k, k), a.scope);
    if (sign && *sign <= 0) fail(Fault::undefined, "The matrix is not positive definite. Try lu or eigenvalues.");
    if (!sign) answer.conditions.push_back(relation(">", m(k, k), 0));
    for (size_t i = k; i < n; ++i) {
      l(i, k) = m(i, k) / sqrt(m(k, k));
      for (size_t j = k + 1; j <= i; ++j) m(i, j) = normal(m(i, j) - m(i, k) * conjugate(m(j, k)) / m(k, k));
    }
  }
  answer.value = l.to_expr();
  return answer;
}

Check check_cholesky(const Args& a, const Expr& answer) {
  const Matrix l(answer);
  if (!is_upper(l.transposed())) return refuted();
  return check_same((l * (contains(a[0], imaginary_unit()) ? adjoint(l) : l.transposed())).to_expr(), a[0],
                    "L is triangular, and L times its transpose is A", a.scope);
}

Matrix hermite(const Matrix& m) {
  FmpzMat form(m);
  fmpz_mat_hnf(form, form);
  return form.to_matrix();
}

Check check_hermite(const Args& a, const Expr& answer) {
  const Matrix m(a[0]);
  FmpzMat form(m.rows(), m.columns());
  FmpzMat transform(m.rows(), m.rows());
  fmpz_mat_hnf_transform(form, transform, FmpzMat(m));
  const Matrix u = transform.to_matrix();
  return exactly_if(
      fmpz_mat_is_in_hnf(FmpzMat(Matrix(answer))) != 0 && abs(determinant(u)) == 1 && (u * m).to_expr() == answer,
      "it is in Hermite form, and a unimodular matrix times A gives it");
}

// Hermite forms of rows and columns in turn end at a diagonal, which gcds and lcms put in order.
Check check_smith(const Args& a, const Expr& answer) {
  Matrix m(a[0]);
  const Matrix given(answer);
  do {
    m = hermite(hermite(m).transposed()).transposed();
  } while (!is_upper(m) || !is_upper(m.transposed()));
  for (size_t i = 0; i < std::min(m.rows(), m.columns()); ++i) {
    for (size_t j = i + 1; j < std::min(m.rows(), m.columns()); ++j) {
      m(j, j) = Integer(
          lcm(std::exchange(m(i, i), Integer(gcd(m(i, i).integer(), m(j, j).integer()))).integer(), m(j, j).integer()));
    }
  }
  return exactly_if(m.to_expr() == given.to_expr(), "alternating Hermite forms give the same diagonal");
}

Expr lattice_of(const Expr& generators) {
  Exprs rows = hermite(Matrix(generators)).to_expr().args();
  std::erase(rows, list(Exprs(generators[0].size())));
  return list(rows);
}

Answer lll(const Args& a) {
  const bool independent = row_reduce(Matrix(a[0]), a.scope).pivots.size() == a[0].size();  // FLINT aborts otherwise.
  const Expr rows = independent ? a[0] : lattice_of(a[0]);
  if (rows.size() == 0) return checked(rows, exactly("every row is 0"));
  FmpzMat basis{Matrix(rows)};
  fmpz_lll_t settings;
  fmpz_lll_context_init_default(settings);
  fmpz_lll(basis, nullptr, settings);
  return basis.to_matrix().to_expr();
}

Check check_lll(const Args& a, const Expr& answer) {
  const Expr lattice = lattice_of(answer);
  return exactly_if(lattice.size() == answer.size() && lattice == lattice_of(a[0]) &&
                        fmpz_mat_is_reduced(FmpzMat(Matrix(answer)), 0.75, 0.52) != 0,
                    "it is reduced, and spans the same lattice");
}

}  // namespace

std::vector<Op> decomposition_ops() {
  return from_legacy({
      {"lu",
       "A:matrix",
       "[P, L, U] with P*A = L*U.",
       {{"lu([[2, 1], [4, 5]])", "[[[1, 0], [0, 1]], [[1, 0], [2, 1]], [[2, 1], [0, 3]]]"}},
       {lu},
       check_lu,
       "decomposition triangular"},
      {"qr",
       "A:matrix",
       "[Q, R] with A = Q*R, Q orthonormal and R triangular.",
       {{"qr([[3, 1], [4, 2]])", "[[[3/5, -4/5], [4/5, 3/5]], [[5, 11/5], [0, 2/5]]]"}},
       {qr},
       check_qr,
       "decomposition gram schmidt orthogonalize"},
      {"cholesky",
       "A:matrix",
       "The lower triangular L with A = L*transpose(L).",
       {{"cholesky([[4, 2], [2, 10]])", "[[2, 0], [1, 3]]"}},
       {cholesky},
       check_cholesky,
       "decomposition positive definite"},
      {"smith_form",
       "A:matrix",
       "The Smith normal form of a whole-number matrix.",
       {{"smith_form([[2, 4], [6, 8]])", "[[2, 0], [0, 4]]"}},
       {[](const Args& a) {
         const FmpzMat given{Matrix(a[0])};
         FmpzMat form(a[0].size(), a[0][0].size());
         fmpz_mat_snf(form, given);
         return form.to_matrix().to_expr();
       }},
       check_smith,
       "invariant factors"},
      {"hermite_form",
       "A:matrix",
       "The row-style Hermite normal form of a whole-number matrix.",
       {{"hermite_form([[2, 4], [6, 8]])", "[[2, 0], [0, 4]]"}},
       {[](const Args& a) { return hermite(Matrix(a[0])).to_expr(); }},
       check_hermite},
      {"lll",
       "A:matrix",
       "An LLL-reduced basis of the lattice that the rows span.",
       {{"lll([[1, 0], [7, 1]])", "[[1, 0], [0, 1]]"}},
       {lll},
       check_lll,
       "short vectors"},
  });
}

}  // namespace reckon
