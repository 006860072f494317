#include "math/methods/eigen.h"

#include "math/areas/linear_algebra/ops.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/language/legacy.h"
#include "math/methods/elimination.h"
// After FLINT's own.
#include <acb_mat.h>

namespace reckon {
namespace {

Expr repeated(const std::vector<Root>& roots) {
  Exprs values;
  for (const Root& root : roots) values.insert(values.end(), root.multiplicity, root.value);
  return list(values);
}

// The product of (x - value) must be det(x*I - m). Two unrelated values of x are tried.
Check check_spectrum(const Matrix& m, const Exprs& values, const Scope& scope) {
  if (values.size() != m.rows()) return refuted();
  Check check;
  for (const Expr& x : {rational(1009, 317), rational(-211, 1013)}) {
    const Expr wanted = determinant(shifted(m, x));
    check = test_equal(mul(mapped(values, [&x](const Expr& value) { return value - x; })), wanted, scope);
    if (!check.passed()) return check;
  }
  return tested("the product of (value - x) is det(A - x*I) at two values of x; they " + check.method);
}

Expr variable_of(const Args& a) {
  return a.has(1) ? a[1] : Expr::symbol(contains(a[0], Expr::symbol("x")) ? "lambda" : "x");
}

Check check_charpoly(const Args& a, const Expr& answer) {
  const Matrix negated = Matrix(a[0]).map([](const Expr& e) { return -e; });
  const Expr x = 1'000'003;
  return check_determinant(shifted(negated, -x).to_expr(), substitute(answer, variable_of(a), x), a.scope);
}

// Where a pivot of A - value*I vanishes, or two eigenvalues meet, the eigenspaces are others.
Exprs generic_conditions(const Args& a, const Expr& answer) {
  const Matrix m(a[0]);
  Exprs shown = {answer};
  const std::vector<Root> roots = a[0].has_symbols() ? eigenvalues(m, a.scope) : std::vector<Root>();
  for (size_t i = 0; i < roots.size(); ++i) {
    for (const Expr& pivot : row_reduce(shifted(m, roots[i].value), a.scope).divisors) shown.push_back(1 / pivot);
    for (size_t j = 0; j < i; ++j) shown.push_back(1 / expand(roots[i].value - roots[j].value));
  }
  return nonzero_conditions(list(shown), a[0], {}, a.scope);
}

Answer jordan(const Args& a) {
  const auto [p, j] = jordan_form(Matrix(a[0]), a.scope);
  Answer answer(list({p.to_expr(), j.to_expr()}));
  answer.conditions = generic_conditions(a, answer.value);
  return answer;
}

Answer eigenvectors(const Args& a) {
  const Matrix m(a[0]);
  Exprs rows;
  for (const Root& root : eigenvalues(m, a.scope)) {
    Exprs basis;
    for (const Exprs& vector : eigenspace(m, root.value, a.scope)) basis.push_back(list(vector));
    rows.push_back(list({root.value, root.multiplicity, list(basis)}));
  }
  Answer answer(list(rows));
  answer.conditions = generic_conditions(a, answer.value);
  return answer;
}

Check check_eigenvectors(const Args& a, const Expr& answer) {
  const Matrix m(a[0]);
  Exprs values;
  Check check = exactly("");
  for (const Expr& row : answer.args()) {
    values.insert(values.end(), row[1].integer().get_ui(), row[0]);
    if (row[2].size() == 0) return refuted();
    const Matrix vectors = Matrix(row[2]).transposed();
    check = weaker(check_same((shifted(m, row[0]) * vectors).to_expr(), Matrix(m.rows(), vectors.columns()).to_expr(),
                              "A*v is value*v", a.scope),
                   check);
  }
  return check_spectrum(m, values, a.scope).refuted() ? refuted() : check;
}

Check check_jordan(const Args& a, const Expr& answer) {
  const Matrix p(answer[0]);
  if (!has_call(answer, "root_of") && is_zero(determinant(p), a.scope) != Truth::no) return refuted();
  return check_same((Matrix(a[0]) * p).to_expr(), (p * Matrix(answer[1])).to_expr(), "A*P is P*J", a.scope);
}

Check check_exponential(const Args& a, const Expr& answer) {
  const Matrix m(a[0]);
  const Matrix given(answer);
  const auto n = static_cast<slong>(m.rows());
  return for_samples(symbols_of(list({a[0], answer})), 3, a.scope, [&](const Substitution& sample) {
    const Precision working(384);
    const Point point = to_point(sample);
    Owned<acb_mat_struct, acb_mat_clear> balls(acb_mat_init, n, n);
    for (slong i = 0; i < n * n; ++i) acb_set(acb_mat_entry(balls, i / n, i % n), enclose(m(i / n, i % n), point));
    acb_mat_exp(balls, balls, precision());
    for (slong i = 0; i < n * n; ++i) {
      const Ball entry = enclose(given(i / n, i % n), point);
      if (!entry.finite()) return unchecked("it has no numerical value");
      if (acb_overlaps(entry, acb_mat_entry(balls, i / n, i % n)) == 0) return refuted();
    }
    return tested("each entry lies in Arb's enclosure of the exponential");
  });
}

Matrix gram_matrix(const Args& a) {
  const Matrix m(a[0]);
  const Matrix adjoint = m.transposed().map([](const Expr& e) { return call("conj", {e}); });
  return m.rows() < m.columns() ? m * adjoint : adjoint * m;
}

Answer singular_values(const Args& a) {
  Exprs values = mapped(repeated(eigenvalues(gram_matrix(a), a.scope)).args(),
                        [](const Expr& square) { return denest(sqrt(square)); });
  std::ranges::reverse(values);
  Answer answer(list(values));
  if (answer.value.has_symbols()) answer.notes.emplace_back("With symbols, they may not be in order.");
  return answer;
}

}  // namespace

std::vector<Op> eigen_ops() {
  return from_legacy({
      {"charpoly",
       "A:matrix, var:variable?",
       "The characteristic polynomial det(x*I - A).",
       {{"charpoly([[1, 2], [3, 4]], x)", "x^2 - 5*x - 2"}},
       {[](const Args& a) {
         if (contains(a[0], variable_of(a))) fail(Fault::bad_input, "The variable must not be in the matrix.");
         return from_coefficients(characteristic_coefficients(Matrix(a[0])), variable_of(a));
       }},
       check_charpoly},
      {"eigenvalues",
       "A:matrix",
       "The eigenvalues, repeated by multiplicity.",
       {{"eigenvalues([[2, 1], [1, 2]])", "[1, 3]"}},
       {[](const Args& a) { return repeated(eigenvalues(Matrix(a[0]), a.scope)); }},
       [](const Args& a, const Expr& answer) { return check_spectrum(Matrix(a[0]), answer.args(), a.scope); },
       "spectrum"},
      {"eigenvectors",
       "A:matrix",
       "[value, multiplicity, basis] for each eigenvalue.",
       {{"eigenvectors([[2, 1], [1, 2]])", "[[1, 1, [[-1, 1]]], [3, 1, [[1, 1]]]]"}},
       {eigenvectors},
       check_eigenvectors,
       "eigenspace"},
      {"jordan_form",
       "A:matrix",
       "[P, J] with A = P*J*inverse(P).",
       {{"jordan_form([[2, 1], [0, 2]])", "[[[1, 0], [0, 1]], [[2, 1], [0, 2]]]"}},
       {jordan},
       check_jordan,
       "diagonalize canonical"},
      {"matrix_exp",
       "A:matrix",
       "The matrix exponential.",
       {{"matrix_exp([[0, t], [0, 0]])", "[[1, t], [0, 1]]"}},
       {[](const Args& a) {
         Answer answer(matrix_exponential(Matrix(a[0]), 1, a.scope).to_expr());
         answer.conditions = nonzero_conditions(answer.value, a[0], {}, a.scope);
         return answer;
       }},
       check_exponential},
      {"singular_values",
       "A:matrix",
       "The singular values, the largest first.",
       {{"singular_values([[3, 0], [4, 5]])", "[3*sqrt(5), sqrt(5)]"}},
       {singular_values},
       [](const Args& a, const Expr& answer) {
         return check_spectrum(gram_matrix(a), mapped(answer.args(), [](const Expr& s) { return s * s; }), a.scope);
       },
       "svd"},
  });
}

}  // namespace reckon
