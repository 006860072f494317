// The sage_* tools.
#pragma once

#include "server/engines/sage/engine.h"
#include "server/tools/access.h"

namespace reckon {

sage::Owner sage_owner(const Config& config, const mcp::Caller& caller);
void add_sage_tools(mcp::Server& server, sage::Engine& engine, const Config& config);

}  // namespace reckon
