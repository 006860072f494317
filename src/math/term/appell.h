// Appell's first function, appell_f1(a, b1, b2, c, x, y). As with hyper, a real x or y above 1 is reached from below.
#pragma once

#include "math/term/functions.h"

namespace reckon {

Function appell_function();

}  // namespace reckon
