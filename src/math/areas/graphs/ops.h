// The declarations of this area, for the catalog.
#pragma once

#include "math/language/op.h"

namespace reckon {

std::vector<Op> graph_optimum_ops();
std::vector<Op> graph_structure_ops();
std::vector<Op> graph_walk_ops();

}  // namespace reckon
