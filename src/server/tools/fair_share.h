#pragma once

#include "server/mcp/server.h"

namespace reckon {

// Lets each signed-in client run at most eight calls on the built-in engine at once, so that it cannot take every
// worker. Its other calls wait in order.
void share_workers_fairly(std::vector<mcp::Tool>& tools);

}  // namespace reckon
