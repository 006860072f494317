// Exact arithmetic has no rounding to fear, so the normal equations serve for least squares.
#include "math/areas/linear_algebra/subspaces.h"

#include <numeric>
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/methods/elimination.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

Expr inner_product_of(const Exprs& u, const Exprs& v) {
  return in_lowest_terms((adjoint(Matrix::column(u)) * Matrix::column(v))(0, 0));
}

Matrix kronecker_product(const Matrix& a, const Matrix& b) {
  const Matrix products = Matrix::column(a.entries()) * Matrix::column(b.entries()).transposed();
  Matrix blocks(a.rows() * b.rows(), a.columns() * b.columns());
  for (size_t i = 0; i < blocks.rows(); ++i) {
    for (size_t j = 0; j < blocks.columns(); ++j)
      blocks(i, j) =
          products(i / b.rows() * a.columns() + j / b.columns(), i % b.rows() * b.columns() + j % b.columns());
  }
  return blocks;
}

}  // namespace

Expr in_lowest_terms(const Expr& e) { return e.is_number() ? e : rationalize(e); }

Expr without_waves_squared(const Expr& e) { return has_call(e, "sin cos sinh cosh") ? tidy(e) : e; }

Exprs OrthogonalVector::unit() const {
  const Expr scale = 1 / sqrt(square);
  return mapped(entries, [&scale](const Expr& e) { return e * scale; });
}

std::vector<OrthogonalVector> orthogonalized(const std::vector<Exprs>& vectors, const Scope& scope) {
  std::vector<OrthogonalVector> basis;
  for (size_t place = 0; place < vectors.size(); ++place) {
    Exprs v = vectors[place];
    for (const OrthogonalVector& u : basis) {
      const Expr share = inner_product_of(u.entries, v) / u.square;
      for (size_t i = 0; i < v.size(); ++i) v[i] = in_lowest_terms(v[i] - share * u.entries[i]);
    }
    const Expr square = inner_product_of(v, v);
    if (is_zero(square, scope) != Truth::yes) basis.push_back({v, without_waves_squared(square), place});
  }
  return basis;
}

Matrix SpanningVectors::as_rows() const {
  const Expr rows = list(mapped(vectors.is_list() ? vectors.args() : Exprs(), [](const Expr& v) {
    return is_matrix(v) && (v.size() == 1 || v[0].size() == 1) ? list(Matrix(v).entries()) : v;
  }));
  if (!is_matrix(rows)) fail(Fault::bad_input, "Give a list of vectors of one length, such as [[1, 1, 0], [1, 0, 1]].");
  return Matrix(rows);
}

Candidate find_orthogonal_basis(const SpanningVectors& q) {
  const Matrix given = q.as_rows();
  const std::vector<Exprs> vectors = rows_in(given);
  const bool has_units = q.orthonormal == "true";
  Exprs basis;
  Exprs shares;
  for (const OrthogonalVector& u : orthogonalized(vectors, q.scope)) {
    basis.push_back(list(has_units ? u.unit() : u.entries));
    Exprs row(u.place);  // The earlier vectors have no share of it, although conjugates may hide that.
    for (size_t k = u.place; k < vectors.size(); ++k) {
      const Expr product = k == u.place ? u.square : without_waves_squared(inner_product_of(u.entries, vectors[k]));
      row.push_back(has_units ? product / sqrt(u.square) : in_lowest_terms(product / u.square));
    }
    shares.push_back(list(row));
  }
  Candidate answer(list(basis));
  answer.witnesses = {list(shares)};
  if (basis.size() < vectors.size())
    answer.remarks.note("The vectors are dependent. Each that the ones before it span was left out.");
  return answer;
}

Candidate find_column_space(const OfMatrix& q) {
  const Echelon echelon = row_reduce(q.a, q.scope);
  Candidate answer(columns_at(q.a, echelon.pivots).transposed().to_expr());
  answer.witnesses = {echelon.reduced.to_expr()};
  return answer;
}

// With A = C*F, for C its pivot columns and F the rows of its echelon form, it is F'*inverse(C'*A*F')*C'.
Candidate find_pseudoinverse(const OfMatrix& q) {
  const Echelon echelon = row_reduce(q.a, q.scope);
  const size_t rank = echelon.pivots.size();
  if (rank == 0) return zero_matrix(q.a.columns(), q.a.rows());
  std::vector<size_t> first(rank);
  std::iota(first.begin(), first.end(), 0);
  // Where the rank is full, simpler matrices have the same spans.
  const Matrix left = rank == q.a.rows() ? Matrix::identity(rank) : adjoint(columns_at(q.a, echelon.pivots));
  const Matrix right = rank == q.a.columns() ? Matrix::identity(rank)
                       : rank == q.a.rows()  ? adjoint(q.a)
                                             : columns_at(adjoint(echelon.reduced), first);
  const Matrix found = right * inverse(left * q.a * right, q.scope) * left;
  return found.map([](const Expr& e) { return without_waves_squared(in_lowest_terms(e)); }).to_expr();
}

Candidate find_least_squares(const MatrixAndColumn& q) {
  q.require_one_for_each_row();
  const Matrix gram = adjoint(q.a) * q.a;
  const Exprs right = (adjoint(q.a) * Matrix::column(q.b)).entries();
  const size_t rank = row_reduce(gram, q.scope).pivots.size();
  const bool is_unique = rank == gram.rows();
  const std::optional<Exprs> solution = solve_linear(is_unique ? gram : gram * gram, right, q.scope);
  if (!solution) fail(Fault::unable, "The normal equations could not be solved. Simplify the entries.");
  if (is_unique) return list(*solution);
  Candidate answer(list(mapped((gram * Matrix::column(*solution)).entries(), in_lowest_terms)));
  answer.witnesses = {list(*solution)};
  answer.remarks.note(fmt::format(
      "A has rank {} and {} columns, so many x do as well. This is the shortest; nullspace(A) gives the differences.",
      rank, gram.rows()));
  return answer;
}

std::vector<Matrix> KroneckerFactors::matrices() const {
  const auto is_factor = [](const Expr& e) { return is_matrix(e) || is_matrix(list({e})); };
  if (!factors.is_list() || factors.size() < 2 || !std::ranges::all_of(factors.args(), is_factor))
    fail(Fault::bad_input, "kron takes two or more matrices or vectors, as in kron([[1, 2]], [3, 4]).");
  std::vector<Matrix> all;
  for (const Expr& e : factors.args()) all.emplace_back(is_matrix(e) ? e : list({e}));
  return all;
}

Candidate find_kronecker_product(const KroneckerFactors& q) {
  const std::vector<Matrix> factors = q.matrices();
  Candidate answer(0);
  Matrix product = factors[0];
  for (size_t k = 1; k < factors.size(); ++k) {
    if (k > 1) answer.witnesses.push_back(product.to_expr());
    product = kronecker_product(product, factors[k]);
  }
  answer.value = q.are_flat() ? list(product.entries()) : product.to_expr();
  return answer;
}

}  // namespace reckon
