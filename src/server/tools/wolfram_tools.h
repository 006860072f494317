// The `evaluate` and `evaluate_image` tools.
#pragma once

#include "server/engines/builtin/engine.h"
#include "server/engines/wolfram/engine.h"
#include "server/tools/access.h"

namespace reckon {

wolfram::Request wolfram_request(const Config& config, const mcp::Caller& caller);  // Under the caller's role.
void add_wolfram_tools(mcp::Server& server, wolfram::Engine& engine, BuiltinEngine& painter, const Config& config);

}  // namespace reckon
