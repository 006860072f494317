// The declarations of this area, for the catalog.
#pragma once

#include "math/language/op.h"

namespace reckon {

std::vector<Op> field_picture_ops();
std::vector<Op> graph_picture_ops();
std::vector<Op> picture_ops();

}  // namespace reckon
