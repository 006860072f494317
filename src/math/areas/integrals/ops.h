// The declarations of this area, for the catalog.
#pragma once

#include "math/language/op.h"

namespace reckon {

std::vector<Op> integral_ops();
std::vector<Op> numerical_integral_ops();

}  // namespace reckon
