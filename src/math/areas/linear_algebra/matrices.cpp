// Gauss-Jordan elimination, and the definitions of the products and norms. A pivot with symbols is taken not to be 0,
// and the claims of the answer then give the conditions for that.
#include "math/areas/linear_algebra/matrices.h"

#include "math/methods/elimination.h"
#include "math/methods/simplify.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kLargestIdentity = 2000;  // A matrix has at most 4 million entries.

Candidate no_solution(const MatrixEquation& q) {
  const Expr system = q.augmented();
  Exprs contradiction(q.a.columns() + 1);
  contradiction.back() = 1;
  const Expr multiples = list(solve_linear(Matrix(system).transposed(), contradiction, q.scope).value_or(Exprs()));
  const Exprs conditions = conditions_for({needs_no_more(multiples, system)}, q.scope);
  Candidate none = Candidate::no_value(
      conditions.empty()
          ? "The system has no solution. For least squares, try linsolve(transpose(A)*A, transpose(A)*b)."
          : fmt::format("The system has no solution for {}. Give the other values with 'vars'.",
                        quote(call("and", conditions))));
  none.conditions = conditions;
  none.witnesses = {multiples};
  return none;
}

}  // namespace

Candidate find_determinant(const OfMatrix& q) { return tidy(determinant(q.a)); }

Candidate find_trace(const OfMatrix& q) {
  Exprs diagonal;
  for (size_t i = 0; i < q.a.square().rows(); ++i) diagonal.push_back(q.a(i, i));
  return add(diagonal);
}

Candidate find_inverse(const OfMatrix& q) {
  const Expr entries = inverse(q.a, q.scope).to_expr();
  return has_call(entries, "sin cos sinh cosh") ? tidy(entries) : entries;
}

std::optional<Candidate> find_singularity(const OfMatrix& q) {
  const std::vector<Exprs> kernel = null_space(q.a, q.scope);
  if (kernel.empty()) return std::nullopt;
  Candidate none = Candidate::no_value("The matrix is singular, so it has no inverse. Try nullspace or linsolve.");
  if (!q.has_parameters()) none.witnesses = {list(kernel[0])};
  return none;
}

Candidate find_rank(const OfMatrix& q) {
  const Echelon echelon = row_reduce(q.a, q.scope);
  Candidate answer(static_cast<long>(echelon.pivots.size()));
  answer.witnesses = {echelon.reduced.to_expr()};
  return answer;
}

Candidate find_echelon_form(const OfMatrix& q) { return row_reduce(q.a, q.scope).reduced.to_expr(); }

Candidate find_null_space(const OfMatrix& q) {
  Exprs basis;
  for (const Exprs& vector : null_space(q.a, q.scope)) basis.push_back(list(vector));
  return list(basis);
}

Candidate solve_by_elimination(const MatrixEquation& q) {
  const size_t n = q.a.columns();
  const Echelon echelon = row_reduce(q.a.beside(Matrix::column(q.b)), q.scope);
  if (!echelon.pivots.empty() && echelon.pivots.back() == n) return no_solution(q);
  Candidate answer(0);
  Exprs solution(n);
  for (size_t i = 0; i < echelon.pivots.size(); ++i) solution[echelon.pivots[i]] = echelon.reduced(i, n);
  const Exprs taken = symbols_of(list({q.rows(), list(q.b), list(q.scope.assumptions)}));
  int count = 0;
  for (size_t j = 0; j < n; ++j) {
    if (std::ranges::binary_search(echelon.pivots, j)) continue;
    do {
      solution[j] = Expr::symbol(fmt::format("t{}", ++count));
    } while (std::ranges::count(taken, solution[j]) > 0 || q.is_declared(solution[j]));
    answer.remarks.note(fmt::format("{} is free.", solution[j].name()));
    for (size_t i = 0; i < echelon.pivots.size(); ++i)
      solution[echelon.pivots[i]] = solution[echelon.pivots[i]] + solution[j] * -echelon.reduced(i, j);
  }
  answer.value = list(solution);
  return answer;
}

Candidate find_transpose(const Transposition& q) { return Matrix(q.rows()).transposed().to_expr(); }

Candidate make_identity(const IdentityMatrix& q) {
  return Matrix::identity(in_range(q.n, 1, kLargestIdentity)).to_expr();
}

Candidate find_dot_product(const VectorPair& q) {
  if (q.a.size() != q.b.size())
    fail(Fault::bad_input, "The lists have {} and {} entries. They must match.", q.a.size(), q.b.size());
  Exprs terms(q.a.size());
  std::ranges::transform(q.a, q.b, terms.begin(), std::multiplies<>());
  return tidy(add(terms));
}

Candidate find_cross_product(const VectorPair& q) {
  if (q.a.size() != 3 || q.b.size() != 3) fail(Fault::bad_input, "cross takes two lists of three entries.");
  const auto part = [&q](size_t i, size_t j) { return tidy(q.a[i] * q.b[j] - q.a[j] * q.b[i]); };
  return list({part(1, 2), part(2, 0), part(0, 1)});
}

Exprs VectorNorm::sizes() const {
  const Exprs entries = is_matrix(a) ? Matrix(a).entries() : a.is_list() ? a.args() : Exprs{a};
  if (!std::ranges::all_of(entries, is_scalar)) fail(Fault::bad_input, "norm takes a vector or a matrix.");
  return mapped(entries, [](const Expr& e) { return abs(e); });
}

Candidate find_norm(const VectorNorm& q) {
  Exprs sizes = q.sizes();
  const bool two_ways = is_matrix(q.a) && q.a.size() > 1 && q.a[0].size() > 1;
  if (q.p && (two_ways || !q.a.is_list()))
    fail(Fault::bad_input, "p applies to a vector, as in norm([3, 4], 1). For the spectral norm, try singular_values.");
  const Expr p = q.p.value_or(2);
  if (sizes.empty()) sizes = {0};
  if (p == infinity()) return call("max", sizes);
  if (!(p - 1).known(kNonnegative)) fail(Fault::bad_input, "p is at least 1, or inf.");
  Candidate answer(pow(tidy(add(mapped(sizes, [&p](const Expr& size) { return pow(size, p); }))), 1 / p));
  if (two_ways) answer.remarks.note("This is the Frobenius norm. For the spectral norm, try singular_values.");
  return answer;
}

}  // namespace reckon
