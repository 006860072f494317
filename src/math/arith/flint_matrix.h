// Conversions between Matrix and FLINT's matrices.
#pragma once

#include "math/arith/matrix.h"
#include "math/term/flint_values.h"
// After FLINT's own.
#include <flint/fmpq_mat.h>
#include <flint/fmpz_mat.h>

namespace reckon {

struct FmpqMat : Owned<fmpq_mat_struct, fmpq_mat_clear> {
  FmpqMat(size_t rows, size_t columns) : Owned(fmpq_mat_init, static_cast<slong>(rows), static_cast<slong>(columns)) {}
  explicit FmpqMat(const Matrix& m) : FmpqMat(m.rows(), m.columns()) {
    for (slong i = 0; i < (*this)->r; ++i) {
      for (slong j = 0; j < (*this)->c; ++j) fmpq_set_mpq(fmpq_mat_entry(*this, i, j), m(i, j).value().get_mpq_t());
    }
  }
  Matrix to_matrix() const {
    Matrix m((*this)->r, (*this)->c);
    for (slong i = 0; i < (*this)->r; ++i) {
      for (slong j = 0; j < (*this)->c; ++j) m(i, j) = to_rational(fmpq_mat_entry(*this, i, j));
    }
    return m;
  }
};

struct FmpzMat : Owned<fmpz_mat_struct, fmpz_mat_clear> {
  FmpzMat(size_t rows, size_t columns) : Owned(fmpz_mat_init, static_cast<slong>(rows), static_cast<slong>(columns)) {}
  explicit FmpzMat(const Matrix& m) : FmpzMat(m.rows(), m.columns()) {
    if (!m.is_rational() || fmpq_mat_get_fmpz_mat(*this, FmpqMat(m)) == 0)
      fail(Fault::bad_input, "The matrix must hold whole numbers.");
  }
  Matrix to_matrix() const {
    FmpqMat copy((*this)->r, (*this)->c);
    fmpq_mat_set_fmpz_mat(copy, *this);
    return copy.to_matrix();
  }
};

}  // namespace reckon
