// The declarations of this area, for the catalog.
#pragma once

#include "math/language/op.h"

namespace reckon {

std::vector<Op> distribution_ops();
std::vector<Op> random_variable_ops();

}  // namespace reckon
