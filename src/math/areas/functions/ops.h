// The declarations of this area, for the catalog.
#pragma once

#include "math/language/op.h"

namespace reckon {

std::vector<Op> function_form_ops();
std::vector<Op> orthogonal_polynomial_ops();

}  // namespace reckon
