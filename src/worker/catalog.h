// Every op. Nothing registers itself: catalog.cpp lists the areas.
#pragma once

#include "math/language/op.h"

namespace reckon {

const Catalog& catalog();

}  // namespace reckon
