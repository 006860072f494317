// The enclosures of a matrix's entries, as Arb's functions take them.
#pragma once

#include "math/arith/enclose.h"
#include "math/arith/matrix.h"
#include "math/kernel/ball_matrix.h"

namespace reckon {

struct EnclosedMatrix : BallMatrix {
  using BallMatrix::BallMatrix;
  EnclosedMatrix(const Matrix& m, const Point& point) : BallMatrix(m.rows(), m.columns()) {
    for (size_t i = 0; i < m.rows(); ++i) {
      for (size_t j = 0; j < m.columns(); ++j) set(i, j, enclose(m(i, j), point));
    }
  }
  operator acb_mat_struct*() { return &entries_; }
  operator const acb_mat_struct*() const { return &entries_; }
  const acb_mat_struct* operator->() const { return &entries_; }
  Ball at(size_t row, size_t column) const { return (*this)(row, column); }

  Ball size() const;  // An exact number that is no less than the Frobenius norm.
  void widen(const Ball& error, bool stays_real);
  void set_gram(const EnclosedMatrix& m);  // To the adjoint of m, times m.
};

}  // namespace reckon
