// The declarations of this area, for the catalog.
#pragma once

#include "math/language/op.h"

namespace reckon {

std::vector<Op> subspace_ops();
std::vector<Op> decomposition_ops();
std::vector<Op> eigen_ops();
std::vector<Op> matrix_ops();

}  // namespace reckon
