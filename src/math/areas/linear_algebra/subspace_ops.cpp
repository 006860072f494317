#include "math/areas/linear_algebra/ops.h"
#include "math/areas/linear_algebra/subspaces.h"
#include "math/arith/bareiss.h"

namespace reckon {
namespace {

// Each given vector is a combination of the answer's, and the first to use one has a positive share of it. So the
// answer's first k span what the first k independent vectors do, which fixes them.
MaybeClaims claims_of_orthogonal_basis(const SpanningVectors& q, const Candidate& answer) {
  const Matrix given = q.as_rows();
  const Expr& basis = answer.value;
  if (basis == list({})) return claims_of_zero(given);
  const size_t count = basis.size();
  if (!has_size(basis, count, given.columns()) || answer.witnesses.size() != 1 ||
      !has_size(answer.witnesses[0], count, given.rows()))
    return std::nullopt;
  const Matrix shares(answer.witnesses[0]);
  const auto first_uses = leading_columns(shares);
  if (!first_uses || first_uses->size() != count) return std::nullopt;
  const Matrix columns = Matrix(basis).transposed();
  const Expr rows = given.to_expr();
  MatrixClaims claims{
      {needs_no_more(list({basis, shares.to_expr()}), rows), is_product(shares.transposed().to_expr(), basis, rows)},
      "they are orthogonal, and each given vector is a combination of those up to its own"};
  Matrix squares = Matrix::identity(count);
  for (size_t k = 0; k < count; ++k) {
    const Expr& share = shares(k, (*first_uses)[k]);
    if (q.orthonormal == "true") {
      claims.parts.insert(claims.parts.end(), {is_principal_root(share, 2), is_not_zero(share * share, rows)});
    } else {
      const Matrix vector = Matrix::column(basis[k].args());
      squares(k, k) = in_lowest_terms((adjoint(vector) * vector)(0, 0));
      claims.parts.insert(claims.parts.end(), {equation(share, 1), is_not_zero(squares(k, k), rows)});
    }
  }
  claims.parts.push_back(is_product(adjoint(columns).to_expr(), columns.to_expr(), squares.to_expr()));
  return claims;
}

MaybeClaims claims_of_column_space(const OfMatrix& q, const Candidate& answer) {
  if (answer.witnesses.size() != 1 || !has_size(answer.witnesses[0], q.a.rows(), q.a.columns())) return std::nullopt;
  const auto pivots = leading_columns(Matrix(answer.witnesses[0]));
  if (!pivots || answer.value != columns_at(q.a, *pivots).transposed().to_expr()) return std::nullopt;
  return claims_of_echelon(q, answer.witnesses[0]);
}

// A'*A*X = A' says that A*X*A = A and that A*X is Hermitian, and (X*A)'*X = X says the same with A and X swapped. For a
// wide matrix they are said of the adjoints, so that each product is small.
MaybeClaims claims_of_pseudoinverse(const OfMatrix& q, const Candidate& answer) {
  if (!has_size(answer.value, q.a.columns(), q.a.rows())) return std::nullopt;
  const bool is_wide = q.a.rows() < q.a.columns();
  const Matrix a = is_wide ? adjoint(q.a) : q.a;
  const Matrix x = is_wide ? adjoint(Matrix(answer.value)) : Matrix(answer.value);
  return MatrixClaims{
      {needs_no_more(answer.value, q.rows()), is_product((adjoint(a) * a).to_expr(), x.to_expr(), adjoint(a).to_expr()),
       is_product((adjoint(a) * adjoint(x)).to_expr(), x.to_expr(), x.to_expr())},
      "it meets Penrose's four equations"};
}

// Of the solutions of the normal equations, the shortest is the one in the row space.
MaybeClaims claims_of_least_squares(const MatrixAndColumn& q, const Candidate& answer) {
  const size_t n = q.a.columns();
  if (!has_size(list({answer.value}), 1, n)) return std::nullopt;
  const Expr gram = (adjoint(q.a) * q.a).to_expr();
  const Expr x = column_of(answer.value.args());
  MatrixClaims claims{{needs_no_more(list({answer.value, list(answer.witnesses)}), q.augmented()),
                       is_product(gram, x, (adjoint(q.a) * Matrix::column(q.b)).to_expr())},
                      "the residual is orthogonal to the columns of A, and no shorter x has that residual"};
  claims.parts.push_back(answer.witnesses.empty() ? has_rank_at_least(gram, n)
                                                  : is_product(gram, column_of(answer.witnesses[0].args()), x));
  return claims;
}

std::optional<Expr> has_blocks_of(const Matrix& a, const Matrix& b, const Expr& whole) {
  if (!has_size(whole, a.rows() * b.rows(), a.columns() * b.columns())) return std::nullopt;
  Exprs blocks;
  for (size_t top = 0; top < whole.size(); top += b.rows()) {
    for (size_t left = 0; left < whole[0].size(); left += b.columns()) {
      Exprs block;
      for (size_t k = 0; k < b.entries().size(); ++k)
        block.push_back(whole[top + k / b.columns()][left + k % b.columns()]);
      blocks.push_back(list(block));
    }
  }
  return is_product(column_of(a.entries()), list({list(b.entries())}), list(blocks));
}

MaybeClaims claims_of_kronecker_product(const KroneckerFactors& q, const Candidate& answer) {
  const std::vector<Matrix> factors = q.matrices();
  Exprs products = answer.witnesses;
  products.push_back(q.are_flat() ? list({answer.value}) : answer.value);
  if (products.size() + 1 != factors.size()) return std::nullopt;
  MatrixClaims claims{{needs_no_more(list(products), q.factors)},
                      "each block is an entry of one factor times the next"};
  for (size_t k = 0; k < products.size(); ++k) {
    const auto step = has_blocks_of(k == 0 ? factors[0] : Matrix(products[k - 1]), factors[k + 1], products[k]);
    if (!step) return std::nullopt;
    claims.parts.push_back(*step);
  }
  return claims;
}

}  // namespace

std::vector<Op> subspace_ops() {
  return {
      declare_claiming(
          claims_of_column_space,
          {
              .name = "columnspace",
              .doc = "A basis of the span of the columns: the pivot columns of A, as a list of vectors. For the rows, "
                     "give transpose(A).",
              .examples = {{"columnspace([[1, 2, 0], [2, 4, 1]])", "[[1, 2], [0, 1]]"}},
              .keywords = "image span rowspace colspace ; column row space range basis pivot matrix",
              .methods = {find_column_space},
          }),
      declare_claiming(
          claims_of_orthogonal_basis,
          {
              .name = "gram_schmidt",
              .doc = "Orthonormal vectors with the same span, in order. Dependent ones are left out, and complex ones "
                     "use the conjugate. With orthonormal=false they are not scaled.",
              .examples = {{"gram_schmidt([[3, 4], [1, 0]])", "[[3/5, 4/5], [4/5, -3/5]]"},
                           {"gram_schmidt([[1, 1], [1, 0]], orthonormal=false)", "[[1, 1], [1/2, -1/2]]"}},
              .keywords =
                  "gramschmidt orthogonalize orthonormalize orthogonal orthonormal orth ; basis process vectors",
              .methods = {find_orthogonal_basis},
          }),
      declare_claiming(claims_of_pseudoinverse,
                       {
                           .name = "pinv",
                           .doc = "The Moore-Penrose pseudoinverse, of any shape and rank. It is exact, so no small "
                                  "singular value is cut off.",
                           .examples = {{"pinv([[1, 2], [2, 4]])", "[[1/25, 2/25], [2/25, 4/25]]"}},
                           .keywords = "pseudoinverse pseudo moore penrose ; generalized inverse matrix",
                           .methods = {find_pseudoinverse},
                       }),
      declare_claiming(claims_of_least_squares,
                       {
                           .name = "least_squares",
                           .doc = "The x that minimizes norm(A*x - b), and the shortest if several do.",
                           .examples = {{"least_squares([[1, 0], [1, 1], [1, 2]], [6, 0, 0])", "[5, -3]"}},
                           .keywords = "lstsq leastsquares overdetermined underdetermined ; normal equations system",
                           .methods = {find_least_squares},
                       }),
      declare_claiming(
          claims_of_kronecker_product,
          {
              .name = "kron",
              .doc = "The Kronecker product of two or more matrices: each entry of one times the next, in blocks. A "
                     "flat list is a row, and flat lists alone give a flat list.",
              .examples = {{"kron([[1, 2]], [[1, 0], [0, 3]])", "[[1, 0, 2, 0], [0, 3, 0, 6]]"}},
              .keywords = "kronecker tensor kroneckerproduct ; matrix qubits",
              .methods = {find_kronecker_product},
          }),
  };
}

}  // namespace reckon
