// The declarations of this area, for the catalog.
#pragma once

#include "math/language/op.h"

namespace reckon {

std::vector<Op> algebra_ops();
std::vector<Op> polynomial_ops();

}  // namespace reckon
