// The declarations of this area, for the catalog.
#pragma once

#include "math/language/op.h"

namespace reckon {

inline std::vector<Op> extremum_ops() { return {}; }  // Its methods serve the ops of areas/optimisation.

}  // namespace reckon
