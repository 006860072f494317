// The declarations of this area, for the catalog.
#pragma once

#include "math/language/op.h"

namespace reckon {

std::vector<Op> statistics_ops();

}  // namespace reckon
