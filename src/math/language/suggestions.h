// What to try in the place of a name that is not known.
#pragma once

#include "math/language/op.h"

namespace reckon {

[[noreturn]] void refuse_unknown_name(const std::string& name, size_t arguments, const Catalog& catalog);

}  // namespace reckon
