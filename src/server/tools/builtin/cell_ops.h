// The ops of cells that the built-in engine computes.
#pragma once

#include "server/cells/operations.h"
#include "server/engines/builtin/engine.h"

namespace reckon {

// math_eval, compute and the whole catalog.
cells::Operations builtin_operations(BuiltinEngine& engine);

}  // namespace reckon
