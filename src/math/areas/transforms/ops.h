// The declarations of this area, for the catalog.
#pragma once

#include "math/language/op.h"

namespace reckon {

std::vector<Op> transform_ops();
std::vector<Op> fourier_ops();

}  // namespace reckon
