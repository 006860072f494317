// Gauss-Jordan elimination, and the definitions of the products. A pivot with symbols is taken not to be 0,
// and the claims of the answer then give the conditions for that.
#include "math/areas/linear_algebra/matrices.h"

#include "math/areas/linear_algebra/residue_matrices.h"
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
      conditions.empty() ? "The system has no solution. For the nearest, try least_squares(A, b)."
                         : fmt::format("The system has no solution for {}. Give the other values with 'vars'.",
                                       quote(call("and", conditions))));
  none.conditions = conditions;
  none.witnesses = {multiples};
  return none;
}

}  // namespace

Candidate find_determinant(const MatrixOverRing& q) {
  return q.modulus ? modulo::determinant(q) : tidy(determinant(q.a));
}

Candidate find_trace(const OfMatrix& q) {
  Exprs diagonal;
  for (size_t i = 0; i < q.a.square().rows(); ++i) diagonal.push_back(q.a(i, i));
  return add(diagonal);
}

Candidate find_inverse(const MatrixOverRing& q) {
  if (q.modulus) return modulo::inverse(q);
  const Expr entries = inverse(q.a, q.scope).to_expr();
  return has_call(entries, "sin cos sinh cosh") ? tidy(entries) : entries;
}

std::optional<Candidate> find_singularity(const MatrixOverRing& q) {
  if (q.modulus) return std::nullopt;
  const std::vector<Exprs> kernel = null_space(q.a, q.scope);
  if (kernel.empty()) return std::nullopt;
  Candidate none =
      Candidate::no_value("The matrix is singular, so it has no inverse. Try pinv, nullspace or linsolve.");
  if (!q.has_parameters()) none.witnesses = {list(kernel[0])};
  return none;
}

Candidate find_rank(const MatrixOverRing& q) {
  if (q.modulus) return modulo::rank(q);
  const Echelon echelon = row_reduce(q.a, q.scope);
  Candidate answer(static_cast<long>(echelon.pivots.size()));
  answer.witnesses = {echelon.reduced.to_expr()};
  return answer;
}

Candidate find_echelon_form(const MatrixOverRing& q) {
  return q.modulus ? modulo::echelon_form(q) : row_reduce(q.a, q.scope).reduced.to_expr();
}

Candidate find_null_space(const MatrixOverRing& q) {
  if (q.modulus) return modulo::null_space(q);
  Exprs basis;
  for (const Exprs& vector : null_space(q.a, q.scope)) basis.push_back(list(vector));
  return list(basis);
}

void MatrixAndColumn::require_one_for_each_row() const {
  if (b.size() != a.rows())
    fail(Fault::bad_input, "A has {} rows, and b has {} entries. They must match.", a.rows(), b.size());
}

Candidate solve_by_elimination(const MatrixEquation& q) {
  q.require_one_for_each_row();
  if (q.modulus) return modulo::solution(q);
  const Echelon echelon = row_reduce(q.a.beside(Matrix::column(q.b)), q.scope);
  if (!echelon.pivots.empty() && echelon.pivots.back() == q.a.columns()) return no_solution(q);
  return general_solution(q, echelon, std::negate<>());
}

Candidate general_solution(const MatrixEquation& q, const Echelon& echelon,
                           const std::function<Expr(const Expr&)>& negated) {
  const size_t n = q.a.columns();
  Candidate answer(0);
  Exprs solution(n);
  for (size_t i = 0; i < echelon.pivots.size(); ++i) solution[echelon.pivots[i]] = echelon.reduced(i, n);
  const Exprs taken = symbols_of(list({q.rows(), list(q.b), list(q.scope.assumptions)}));
  int count = 0;
  for (const size_t j : other_columns(echelon.pivots, n)) {
    do {
      solution[j] = Expr::symbol(fmt::format("t{}", ++count));
    } while (std::ranges::count(taken, solution[j]) > 0 || q.is_declared(solution[j]));
    answer.remarks.note(fmt::format("{} is free.", solution[j].name()));
    for (size_t i = 0; i < echelon.pivots.size(); ++i)
      solution[echelon.pivots[i]] = solution[echelon.pivots[i]] + solution[j] * negated(echelon.reduced(i, j));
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

}  // namespace reckon
