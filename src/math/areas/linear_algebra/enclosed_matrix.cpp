#include "math/areas/linear_algebra/enclosed_matrix.h"

namespace reckon {

Ball EnclosedMatrix::size() const {
  Owned<mag_struct, mag_clear> bound(mag_init);
  acb_mat_bound_frobenius_norm(bound, *this);
  Ball size;
  arf_set_mag(arb_midref(acb_realref(static_cast<acb_ptr>(size))), bound);
  return size;
}

void EnclosedMatrix::widen(const Ball& error, bool stays_real) {
  Owned<mag_struct, mag_clear> bound(mag_init);
  acb_get_mag(bound, error);
  for (slong i = 0; i < (*this)->r; ++i) {
    for (slong j = 0; j < (*this)->c; ++j) {
      arb_add_error_mag(acb_realref(acb_mat_entry(*this, i, j)), bound);
      if (!stays_real) arb_add_error_mag(acb_imagref(acb_mat_entry(*this, i, j)), bound);
    }
  }
}

void EnclosedMatrix::set_gram(const EnclosedMatrix& m) {
  EnclosedMatrix mirrored(m->c, m->r);
  acb_mat_conjugate_transpose(mirrored, m);
  acb_mat_mul(*this, mirrored, m, precision());
}

}  // namespace reckon
