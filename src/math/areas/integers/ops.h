// The declarations of this area, for the catalog.
#pragma once

#include "math/language/op.h"

namespace reckon {

std::vector<Op> counting_ops();
std::vector<Op> modular_ops();
std::vector<Op> prime_ops();

}  // namespace reckon
