#include "math/arith/matrix.h"

#include "math/arith/flint_matrix.h"
#include "math/arith/polynomial.h"
#include "math/arith/sparse.h"
#include "math/term/print.h"
// After FLINT's own.
#include <flint/fmpq_poly.h>

namespace reckon {
namespace {

constexpr size_t kMaxEntries = 4'000'000;

Expr dot(const Exprs& a, const Exprs& b) {
  Exprs terms(a.size());
  std::ranges::transform(a, b, terms.begin(), std::multiplies<>());
  return add(terms);
}

// Berkowitz's method, which never divides. Gives the top coefficient first.
Exprs berkowitz(const Matrix& m) {
  Exprs c = {1};
  for (size_t k = 0; k < m.rows(); ++k) {
    Exprs column(k);
    for (size_t i = 0; i < k; ++i) column[i] = m(i, k);
    const auto leading_row = [&m, k](size_t i) {
      Exprs row = m.row(i);
      row.resize(k);
      return row;
    };
    Exprs toeplitz = {1, -m(k, k)};
    for (size_t step = 0; step < k; ++step) {
      toeplitz.push_back(expand(-dot(leading_row(k), column)));
      Exprs next(k);
      for (size_t i = 0; i < k && step + 1 < k; ++i) next[i] = expand(dot(leading_row(i), column));
      column = next;
    }
    Exprs next(k + 2);
    for (size_t i = 0; i < next.size(); ++i) {
      Exprs terms;
      for (size_t j = 0; j <= std::min(i, k); ++j) terms.push_back(toeplitz[i - j] * c[j]);
      next[i] = expand(add(terms));
    }
    c = next;
  }
  return c;
}

}  // namespace

Matrix::Matrix(const Expr& rows) : rows_(rows.size()), columns_(rows.size() == 0 ? 0 : rows[0].size()) {
  if (!is_matrix(rows)) fail(Fault::bad_input, "A matrix is a list of rows of equal length, such as [[1, 2], [3, 4]].");
  for (const Expr& row : rows.args()) entries_.insert(entries_.end(), row.args().begin(), row.args().end());
}

Matrix Matrix::identity(size_t size) {
  if (size * size > kMaxEntries) fail(Fault::too_large, "A matrix has at most 4 million entries.");
  return shifted(Matrix(size, size), -1);
}

Matrix Matrix::column(const Exprs& entries) {
  return Matrix(list(mapped(entries, [](const Expr& entry) { return list({entry}); })));
}

Exprs Matrix::row(size_t index) const {
  const auto first = entries_.begin() + static_cast<long>(index * columns_);
  return {first, first + static_cast<long>(columns_)};
}

bool Matrix::is_rational() const { return std::ranges::all_of(entries_, &Expr::is_number); }

const Matrix& Matrix::square() const {
  if (rows_ != columns_) fail(Fault::bad_input, "The matrix is {} by {}, and must be square.", rows_, columns_);
  return *this;
}

Expr Matrix::to_expr() const {
  Exprs all(rows_);
  for (size_t i = 0; i < rows_; ++i) all[i] = list(row(i));
  return list(all);
}

Matrix Matrix::map(const std::function<Expr(const Expr&)>& change) const {
  Matrix result = *this;
  result.entries_ = mapped(entries_, change);
  return result;
}

Matrix Matrix::transposed() const {
  Matrix result(columns_, rows_);
  for (size_t i = 0; i < entries_.size(); ++i) result(i % columns_, i / columns_) = entries_[i];
  return result;
}

Matrix Matrix::beside(const Matrix& right) const {
  if (right.rows_ != rows_)
    fail(Fault::bad_input, "One has {} rows and the other {}. They must match.", rows_, right.rows_);
  Matrix result(rows_, columns_ + right.columns_);
  for (size_t i = 0; i < rows_; ++i) {
    for (size_t j = 0; j < result.columns_; ++j) result(i, j) = j < columns_ ? (*this)(i, j) : right(i, j - columns_);
  }
  return result;
}

bool is_matrix(const Expr& e) {
  return e.is_list() && e.size() > 0 && std::ranges::all_of(e.args(), [&e](const Expr& row) {
           return row.is_list() && row.size() > 0 && row.size() == e[0].size() &&
                  std::ranges::all_of(row.args(), is_scalar);
         });
}

Matrix operator*(const Matrix& a, const Matrix& b) {
  if (a.columns() != b.rows()) {
    fail(Fault::bad_input, "A {} by {} matrix cannot multiply a {} by {} one. Try transpose.", a.rows(), a.columns(),
         b.rows(), b.columns());
  }
  if (a.rows() * b.columns() > kMaxEntries) fail(Fault::too_large, "A matrix has at most 4 million entries.");
  if (a.is_rational() && b.is_rational()) {
    FmpqMat product(a.rows(), b.columns());
    fmpq_mat_mul(product, FmpqMat(a), FmpqMat(b));
    return product.to_matrix();
  }
  const Matrix columns = b.transposed();
  Matrix product(a.rows(), b.columns());
  for (size_t i = 0; i < a.rows(); ++i) {
    for (size_t j = 0; j < b.columns(); ++j) product(i, j) = expand(dot(a.row(i), columns.row(j)));
  }
  return product;
}

Matrix shifted(Matrix m, const Expr& amount) {
  for (size_t i = 0; i < m.rows(); ++i) m(i, i) = m(i, i) - amount;
  return m;
}

Expr determinant(const Matrix& m) {
  if (!m.square().is_rational()) return pow(-1, static_cast<long>(m.rows())) * berkowitz(m).back();
  if (const auto value = sparse_determinant(m)) return *value;
  Fmpq value;
  fmpq_mat_det(value, FmpqMat(m));
  return to_rational(value);
}

Exprs characteristic_coefficients(const Matrix& m) {
  if (!m.square().is_rational()) {
    const Exprs c = berkowitz(m);
    return {c.rbegin(), c.rend()};
  }
  Owned<fmpq_poly_struct, fmpq_poly_clear> polynomial(fmpq_poly_init);
  fmpq_mat_charpoly(polynomial, FmpqMat(m));
  Exprs c;
  Fmpq value;
  for (slong k = 0; k < fmpq_poly_length(polynomial); ++k) {
    fmpq_poly_get_coeff_fmpq(value, polynomial, k);
    c.emplace_back(to_rational(value));
  }
  return c;
}

}  // namespace reckon
