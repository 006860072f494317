// Elimination of large rational matrices that are mostly zeros. FLINT's dense methods take the cube of the side
// whatever the entries are. Each gives nothing if the matrix is small or dense, or if it fills up on the way.
#pragma once

#include "math/arith/matrix.h"

namespace reckon {

std::optional<Rational> sparse_determinant(const Matrix& square);
std::optional<Echelon> sparse_row_reduce(const Matrix& m);

}  // namespace reckon
