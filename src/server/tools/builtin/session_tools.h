// The session_* tools.
#pragma once

#include "server/cells/sessions.h"
#include "server/mcp/server.h"

namespace reckon {

void add_session_tools(mcp::Server& server, cells::Sessions& sessions,
                       const std::function<cells::Owner(const mcp::Caller&)>& owner_of);

}  // namespace reckon
