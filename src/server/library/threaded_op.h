#pragma once

#include "reckon/cells.h"
#include "server/cells/operations.h"

namespace reckon::cells {

// Runs a user's op on a thread, so that the event loop goes on and the budget holds even if the op ignores it.
Operation on_a_thread(const Op& op);

}  // namespace reckon::cells
