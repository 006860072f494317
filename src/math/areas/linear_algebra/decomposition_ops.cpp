#include "math/areas/linear_algebra/decompositions.h"
#include "math/areas/linear_algebra/definiteness.h"
#include "math/areas/linear_algebra/ops.h"
#include "math/areas/linear_algebra/singular.h"
#include "math/arith/polynomial.h"

namespace reckon {
namespace {

bool is_whole_matrix(const Expr& e) {
  return is_matrix(e) && std::ranges::all_of(Matrix(e).entries(), &Expr::is_integer);
}

// An orthogonal matrix of zeros and ones is a permutation.
MaybeClaims claims_of_lu(const OfMatrix& q, const Candidate& answer) {
  const size_t n = q.a.rows();
  const Expr& factors = answer.value;
  if (!factors.is_list() || factors.size() != 3 || !has_size(factors[0], n, n) || !has_size(factors[1], n, n) ||
      !has_size(factors[2], n, q.a.columns()))
    return std::nullopt;
  const Matrix p(factors[0]);
  const Expr& l = factors[1];
  const Expr& u = factors[2];
  if (!std::ranges::all_of(p.entries(), [](const Expr& e) { return e == 0 || e == 1; })) return std::nullopt;
  return MatrixClaims{{is_product(factors[0], p.transposed().to_expr(), Matrix::identity(n).to_expr()),
                       is_upper_triangular(Matrix(l).transposed().to_expr()), is_upper_triangular(u),
                       needs_no_more(factors, q.rows()), is_product(l, u, (p * q.a).to_expr())},
                      "P is a permutation, L and U are triangular, and L*U is P*A"};
}

MaybeClaims claims_of_qr(const OfMatrix& q, const Candidate& answer) {
  if (!answer.has_value()) return claims_of_zero(q.a);
  const Expr& factors = answer.value;
  if (!factors.is_list() || factors.size() != 2) return std::nullopt;
  const Expr& units = factors[0];
  const Expr& r = factors[1];
  if (!has_size(units, q.a.rows(), r.size()) || !has_size(r, r.size(), q.a.columns())) return std::nullopt;
  return MatrixClaims{{is_upper_triangular(r), needs_no_more(factors, q.rows()), is_product(units, r, q.rows()),
                       has_orthonormal_columns(Matrix(units))},
                      "Q has orthonormal columns, R is triangular, and Q*R is A"};
}

MaybeClaims claims_of_no_cholesky(const OfMatrix& q, const Exprs& witnesses) {
  const size_t n = q.a.square().rows();
  if (witnesses.size() == 2) {
    const auto i = static_cast<size_t>(witnesses[0].small_integer().value_or(-1));
    const auto j = static_cast<size_t>(witnesses[1].small_integer().value_or(-1));
    if (i >= n || j >= n) return std::nullopt;
    return MatrixClaims{{is_not_zero(q.a(i, j) - adjoint(q.a)(i, j), q.rows())}, "two mirrored entries differ"};
  }
  const Expr row = list(witnesses);
  if (!has_size(row, 1, n)) return std::nullopt;
  const Expr value = rationalize((Matrix(row) * q.a * adjoint(Matrix(row)))(0, 0));
  return MatrixClaims{{needs_no_more(row, q.rows()), has_rank_at_least(row, 1), relation("<=", value, 0)},
                      "its quadratic form is not positive at a vector"};
}

// If A is real and the diagonal of L is positive, L*transpose(L) = A makes each column of L real in turn.
MaybeClaims claims_of_cholesky(const OfMatrix& q, const Candidate& answer) {
  if (!answer.has_value()) return claims_of_no_cholesky(q, answer.witnesses);
  if (!has_size(answer.value, q.a.rows(), q.a.rows())) return std::nullopt;
  const Matrix l(answer.value);
  const bool is_real = has_real_entries(q.a);
  MatrixClaims claims{{is_upper_triangular(l.transposed().to_expr()), needs_no_more(answer.value, q.rows()),
                       is_product(answer.value, (is_real ? l.transposed() : adjoint(l)).to_expr(), q.rows())},
                      "L is triangular with a positive diagonal, and L times its transpose is A"};
  for (size_t k = 0; k < l.rows(); ++k) {
    claims.parts.push_back(relation(">", pow(l(k, k), 2), 0));
    claims.parts.push_back(is_principal_root(l(k, k), 2));
  }
  return claims;
}

// Matrices of one size with the same lattice have the same Hermite form, so each is a unimodular multiple of the other.
MaybeClaims claims_of_smith_form(const OfMatrix& q, const Candidate& answer) {
  MatrixClaims claims{{is_smith_form(answer.value)},
                      "it is in Smith form, and unimodular steps on rows and columns lead to it"};
  Expr last = q.rows();
  for (const Expr& step : answer.witnesses) {
    if (!is_whole_matrix(step) || !has_size(step, last.size(), last[0].size())) return std::nullopt;
    claims.parts.insert(claims.parts.end(), {spans_over_integers(last, step), spans_over_integers(step, last)});
    last = Matrix(step).transposed().to_expr();
  }
  return answer.witnesses.size() % 2 == 0 && last == answer.value ? std::optional(claims) : std::nullopt;
}

MaybeClaims claims_of_hermite_form(const OfMatrix& q, const Candidate& answer) {
  const Expr& form = answer.value;
  if (!is_whole_matrix(form) || !has_size(form, q.a.rows(), q.a.columns())) return std::nullopt;
  return MatrixClaims{{is_hermite_form(form), spans_over_integers(q.rows(), form), spans_over_integers(form, q.rows())},
                      "it is in Hermite form, and spans the same lattice"};
}

MaybeClaims claims_of_lll(const OfMatrix& q, const Candidate& answer) {
  const Expr& basis = answer.value;
  if (basis == list({})) return claims_of_zero(q.a);
  if (!is_whole_matrix(basis) || basis[0].size() != q.a.columns()) return std::nullopt;
  return MatrixClaims{
      {is_lll_reduced(basis), spans_over_integers(q.rows(), basis), spans_over_integers(basis, q.rows())},
      "it is reduced, and spans the same lattice"};
}

}  // namespace

std::vector<Op> decomposition_ops() {
  return {
      declare_claiming(
          claims_of_lu,
          {
              .name = "lu",
              .doc = "[P, L, U] with P*A = L*U.",
              .examples = {{"lu([[2, 1], [4, 5]])", "[[[1, 0], [0, 1]], [[1, 0], [2, 1]], [[2, 1], [0, 3]]]"}},
              .keywords = "; decomposition factorization triangular",
              .methods = {find_lu},
          }),
      declare_claiming(claims_of_qr,
                       {
                           .name = "qr",
                           .doc = "[Q, R] with A = Q*R, Q orthonormal and R triangular.",
                           .examples = {{"qr([[3, 1], [4, 2]])", "[[[3/5, -4/5], [4/5, 3/5]], [[5, 11/5], [0, 2/5]]]"}},
                           .keywords = "; orthogonal orthonormal decomposition factorization basis",
                           .methods = {find_qr},
                       }),
      declare_claiming(claims_of_cholesky,
                       {
                           .name = "cholesky",
                           .doc = "The lower triangular L with A = L*transpose(L).",
                           .examples = {{"cholesky([[4, 2], [2, 10]])", "[[2, 0], [1, 3]]"}},
                           .keywords = "; decomposition factorization positive definite",
                           .methods = {find_cholesky},
                       }),
      declare_claiming(
          claims_of_definiteness,
          {
              .name = "is_positive_definite",
              .doc = "Whether x^T*A*x > 0 for each x but 0, or with symbols the condition for it. A matrix that is not "
                     "symmetric is judged by its symmetric part, and a complex one by its Hermitian part.",
              .examples = {{"is_positive_definite([[2, -1], [-1, 2]])", "true"},
                           {"is_positive_definite([[1, 2], [2, k]])", "k - 4 > 0"}},
              .keywords = "definite definiteness sylvester spd ; quadratic form matrix minors negative",
              .methods = {find_definiteness},
          }),
      declare_claiming(
          claims_of_svd,
          {
              .name = "svd",
              .doc = "[U, S, V] with A = U*S*transpose(V), conjugated if complex. S is diagonal, the largest first, "
                     "and square unless full=true makes U and V square. It is exact where that is short, and else in "
                     "decimals.",
              .examples = {{"svd([[0, 2], [-3, 0]])", "[[[0, 1], [-1, 0]], [[3, 0], [0, 2]], [[1, 0], [0, 1]]]"},
                           {"[U, S, V] = svd([[1, 1], [0, 1]]); S[0][0]", "1.61803398874989"}},
              .keywords = "singular ; value decomposition factorization vectors low rank",
              .methods = {decompose_exactly, decompose_in_decimals},
              .test = test_decimal_svd,
          }),
      declare_claiming(claims_of_smith_form,
                       {
                           .name = "smith_form",
                           .doc = "The Smith normal form of a whole-number matrix.",
                           .examples = {{"smith_form([[2, 4], [6, 8]])", "[[2, 0], [0, 4]]"}},
                           .keywords = "invariant factors",
                           .methods = {find_smith_form},
                       }),
      declare_claiming(claims_of_hermite_form,
                       {
                           .name = "hermite_form",
                           .doc = "The row-style Hermite normal form of a whole-number matrix.",
                           .examples = {{"hermite_form([[2, 4], [6, 8]])", "[[2, 0], [0, 4]]"}},
                           .methods = {find_hermite_form},
                       }),
      declare_claiming(claims_of_lll,
                       {
                           .name = "lll",
                           .doc = "An LLL-reduced basis of the lattice that the rows span.",
                           .examples = {{"lll([[1, 0], [7, 1]])", "[[1, 0], [0, 1]]"}},
                           .keywords = "short vectors",
                           .methods = {find_reduced_basis},
                       }),
  };
}

}  // namespace reckon
