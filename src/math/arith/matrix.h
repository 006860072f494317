// Matrices of expressions. Rational ones go to FLINT.
#pragma once

#include "math/term/walk.h"

namespace reckon {

class Matrix {
 public:
  Matrix(size_t rows, size_t columns) : rows_(rows), columns_(columns), entries_(rows * columns) {}
  explicit Matrix(const Expr& rows);  // Fails with bad_input unless it is a list of equal lists of scalars.
  static Matrix identity(size_t size);
  static Matrix column(const Exprs& entries);

  size_t rows() const { return rows_; }
  size_t columns() const { return columns_; }
  Expr& operator()(size_t row, size_t column) { return entries_[row * columns_ + column]; }
  const Expr& operator()(size_t row, size_t column) const { return entries_[row * columns_ + column]; }
  const Exprs& entries() const { return entries_; }
  Exprs row(size_t index) const;
  bool is_rational() const;
  const Matrix& square() const;  // Fails with bad_input if it is not.

  Expr to_expr() const;
  Matrix map(const std::function<Expr(const Expr&)>& change) const;
  Matrix transposed() const;
  Matrix beside(const Matrix& right) const;

 private:
  size_t rows_;
  size_t columns_;
  Exprs entries_;
};

bool is_matrix(const Expr& e);
Matrix operator*(const Matrix& a, const Matrix& b);
Matrix shifted(Matrix m, const Expr& amount);  // m - amount*identity.

struct Echelon {
  Matrix reduced;
  std::vector<size_t> pivots;  // Their columns.
  Exprs divisors;              // What was taken to be nonzero, for the symbols' generic values.
};
Expr determinant(const Matrix& m);
Exprs characteristic_coefficients(const Matrix& m);  // Lowest first; monic.

}  // namespace reckon
