#pragma once

#include "math/language/op.h"

namespace reckon::programs {

// The ops on lists. They have no methods and no check: like arithmetic, they are run and trusted.
std::vector<Op> builtin_ops();

}  // namespace reckon::programs
