// Matrix factorizations, and the normal forms of whole matrices.
#pragma once

#include "math/areas/linear_algebra/matrix_claims.h"

namespace reckon {

Candidate find_lu(const OfMatrix& q);
Candidate find_qr(const OfMatrix& q);
// If there is no factor, the witness is two indices at which A is not symmetric, or a row v with v*A*adjoint(v) <= 0.
Candidate find_cholesky(const OfMatrix& q);

Candidate find_hermite_form(const OfMatrix& q);
// The witnesses lead from A to the answer: each has the lattice of the one before, and is then transposed.
Candidate find_smith_form(const OfMatrix& q);
Candidate find_reduced_basis(const OfMatrix& q);

}  // namespace reckon
