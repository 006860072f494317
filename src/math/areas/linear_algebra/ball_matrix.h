// The enclosures of a matrix's entries, as Arb's functions take them.
#pragma once

#include "math/arith/enclose.h"
#include "math/arith/matrix.h"
// After FLINT's own.
#include <acb_mat.h>

namespace reckon {

struct BallMatrix : Owned<acb_mat_struct, acb_mat_clear> {
  BallMatrix(const Matrix& m, const Point& point)
      : Owned(acb_mat_init, static_cast<slong>(m.rows()), static_cast<slong>(m.columns())) {
    for (slong i = 0; i < (*this)->r; ++i) {
      for (slong j = 0; j < (*this)->c; ++j) acb_set(acb_mat_entry(*this, i, j), enclose(m(i, j), point));
    }
  }
  Ball at(size_t row, size_t column) const {
    Ball entry;
    acb_set(entry, acb_mat_entry(*this, row, column));
    return entry;
  }
};

}  // namespace reckon
