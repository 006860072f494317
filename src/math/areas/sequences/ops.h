// The declarations of this area, for the catalog.
#pragma once

#include "math/language/op.h"

namespace reckon {

std::vector<Op> sequence_ops();
std::vector<Op> z_transform_ops();

}  // namespace reckon
