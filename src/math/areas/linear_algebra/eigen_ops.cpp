#include "math/areas/linear_algebra/ops.h"
#include "math/areas/linear_algebra/spectra.h"
#include "math/arith/polynomial.h"

namespace reckon {
namespace {

bool lists_scalars(const Expr& e) { return e.is_list() && std::ranges::all_of(e.args(), is_scalar); }

MaybeClaims claims_of_charpoly(const CharacteristicPolynomial& q, const Candidate& answer) {
  if (!answer.has_value() || !is_scalar(answer.value)) return std::nullopt;
  const Matrix negated = q.a.map([](const Expr& e) { return -e; });
  return MatrixClaims{
      {needs_no_more(answer.value, q.rows()), has_determinant(shifted(negated, -q.x()).to_expr(), answer.value)},
      "fraction-free elimination of x*I - A gives it"};
}

MaybeClaims claims_of_eigenvalues(const OfMatrix& q, const Candidate& answer) {
  if (!lists_scalars(answer.value)) return std::nullopt;
  return MatrixClaims{{needs_no_more(answer.value, q.rows()), has_spectrum(q.rows(), answer.value.args())},
                      "the product of (value - x) is det(A - x*I)"};
}

// An eigenspace has no more dimensions than its value's multiplicity, so only a smaller basis needs the rank.
MaybeClaims claims_of_eigenvectors(const OfMatrix& q, const Candidate& answer) {
  if (!answer.value.is_list()) return std::nullopt;
  const size_t n = q.a.rows();
  MatrixClaims claims{{needs_no_more(answer.value, q.rows())},
                      "the values are the spectrum, and each basis spans the vectors with A*v = value*v"};
  Exprs values;
  for (const Expr& row : answer.value.args()) {
    if (!row.is_list() || row.size() != 3 || !is_scalar(row[0]) || !has_size(row[2], row[2].size(), n))
      return std::nullopt;
    const Expr& basis = row[2];
    const auto multiplicity = static_cast<size_t>(row[1].small_integer().value_or(0));
    if (multiplicity < basis.size() || multiplicity > n) return std::nullopt;
    for (const Expr& other : std::set(values.begin(), values.end()))
      claims.parts.push_back(is_not_zero(expand(row[0] - other), q.rows()));
    values.insert(values.end(), multiplicity, row[0]);
    const Expr moved = shifted(q.a, row[0]).to_expr();
    claims.parts.push_back(is_product(moved, Matrix(basis).transposed().to_expr(), zero_matrix(n, basis.size())));
    claims.parts.push_back(has_rank_at_least(basis, basis.size()));
    if (basis.size() < multiplicity) claims.parts.push_back(has_rank_at_least(moved, n - basis.size()));
  }
  claims.parts.push_back(has_spectrum(q.rows(), values));
  return claims;
}

MaybeClaims claims_of_jordan_form(const OfMatrix& q, const Candidate& answer) {
  const size_t n = q.a.rows();
  const Expr& pair = answer.value;
  if (!pair.is_list() || pair.size() != 2 || !has_size(pair[0], n, n) || !has_size(pair[1], n, n)) return std::nullopt;
  const Expr& p = pair[0];
  const Expr& j = pair[1];
  return MatrixClaims{{is_jordan_matrix(j), needs_no_more(pair, q.rows()),
                       is_product(q.rows(), p, (Matrix(p) * Matrix(j)).to_expr()), has_rank_at_least(p, n)},
                      "J is a Jordan matrix, P is invertible, and A*P is P*J"};
}

// If a vector goes to 0 in two steps of A - value*I and not in one, no basis is of eigenvectors.
MaybeClaims claims_of_defect(const OfMatrix& q, const Exprs& witnesses) {
  const size_t n = q.a.square().rows();
  if (witnesses.size() != 3 || !is_scalar(witnesses[0]) || !has_size(list({witnesses[1], witnesses[2]}), 2, n))
    return std::nullopt;
  const Expr moved = shifted(q.a, witnesses[0]).to_expr();
  const Expr image = column_of(witnesses[2].args());
  return MatrixClaims{
      {needs_no_more(list(witnesses), q.rows()), is_product(moved, column_of(witnesses[1].args()), image),
       is_product(moved, image, zero_matrix(n, 1)), has_rank_at_least(image, 1)},
      "it has a Jordan chain of two vectors"};
}

MaybeClaims claims_of_diagonal_form(const OfMatrix& q, const Candidate& answer) {
  if (!answer.has_value()) return claims_of_defect(q, answer.witnesses);
  MaybeClaims claims = claims_of_jordan_form(q, answer);
  if (!claims || !is_diagonal(answer.value[1])) return std::nullopt;
  claims->in_words = "D is diagonal, P is invertible, and A*P is P*D";
  return claims;
}

MaybeClaims claims_of_singular_values(const OfMatrix& q, const Candidate& answer) {
  return are_singular_values(q.a, answer.value);
}

}  // namespace

std::vector<Op> eigen_ops() {
  return {
      declare_claiming(claims_of_charpoly,
                       {
                           .name = "charpoly",
                           .doc = "The characteristic polynomial det(x*I - A).",
                           .examples = {{"charpoly([[1, 2], [3, 4]], x)", "x^2 - 5*x - 2"}},
                           .keywords = "characteristic ; matrix equation",
                           .methods = {find_characteristic_polynomial},
                       }),
      declare_claiming(claims_of_eigenvalues,
                       {
                           .name = "eigenvalues",
                           .doc = "The eigenvalues, repeated by multiplicity.",
                           .examples = {{"eigenvalues([[2, 1], [1, 2]])", "[1, 3]"}},
                           .keywords = "spectrum eig eigvals eigen ; matrix",
                           .methods = {find_eigenvalues},
                       }),
      declare_claiming(claims_of_eigenvectors,
                       {
                           .name = "eigenvectors",
                           .doc = "[value, multiplicity, basis] for each eigenvalue.",
                           .examples = {{"eigenvectors([[2, 1], [1, 2]])", "[[1, 1, [[-1, 1]]], [3, 1, [[1, 1]]]]"}},
                           .keywords = "eigenspace eig eigen ; matrix normal modes",
                           .methods = {find_eigenvectors},
                       }),
      declare_claiming(claims_of_jordan_form,
                       {
                           .name = "jordan_form",
                           .doc = "[P, J] with A = P*J*inverse(P).",
                           .examples = {{"jordan_form([[2, 1], [0, 2]])", "[[[1, 0], [0, 1]], [[2, 1], [0, 2]]]"}},
                           .keywords = "defective ; canonical normal matrix generalized",
                           .methods = {find_jordan_form},
                       }),
      declare_claiming(
          claims_of_diagonal_form,
          {
              .name = "diagonalize",
              .doc = "[P, D] with A = P*D*inverse(P) and D diagonal, over the complex numbers. It is undefined if "
                     "there are too few eigenvectors.",
              .examples = {{"diagonalize([[2, 1], [1, 2]])", "[[[-1, 1], [1, 1]], [[1, 0], [0, 3]]]"}},
              .keywords = "diagonalizable diagonalization diagonalise eigendecomposition ; diagonal similar matrix",
              .methods = {find_diagonal_form},
          }),
      declare<OfMatrix>({
          .name = "matrix_exp",
          .doc = "The matrix exponential.",
          .examples = {{"matrix_exp([[0, t], [0, 0]])", "[[1, t], [0, 1]]"}},
          .methods = {find_exponential},
          .test = test_exponential,
      }),
      declare_claiming(claims_of_singular_values,
                       {
                           .name = "singular_values",
                           .doc = "The singular values, the largest first.",
                           .examples = {{"singular_values([[3, 0], [4, 5]])", "[3*sqrt(5), sqrt(5)]"}},
                           .keywords = "svdvals ; matrix",
                           .methods = {find_singular_values},
                       }),
  };
}

}  // namespace reckon
