// The enclosures of a matrix's entries, as Arb's functions take them.
#pragma once

#include "math/arith/enclose.h"
#include "math/arith/matrix.h"
// After FLINT's own.
#include <acb_mat.h>

namespace reckon {

struct BallMatrix : Owned<acb_mat_struct, acb_mat_clear> {
  BallMatrix(size_t rows, size_t columns)
      : Owned(acb_mat_init, static_cast<slong>(rows), static_cast<slong>(columns)) {}
  BallMatrix(const Matrix& m, const Point& point) : BallMatrix(m.rows(), m.columns()) {
    for (slong i = 0; i < (*this)->r; ++i) {
      for (slong j = 0; j < (*this)->c; ++j) acb_set(acb_mat_entry(*this, i, j), enclose(m(i, j), point));
    }
  }
  Ball at(size_t row, size_t column) const {
    Ball entry;
    acb_set(entry, acb_mat_entry(*this, row, column));
    return entry;
  }
  void set(size_t row, size_t column, const Ball& value) { acb_set(acb_mat_entry(*this, row, column), value); }

  Ball size() const;  // An exact number that is no less than the Frobenius norm.
  void widen(const Ball& error, bool stays_real);
  void set_gram(const BallMatrix& m);  // To the adjoint of m, times m.
};

}  // namespace reckon
