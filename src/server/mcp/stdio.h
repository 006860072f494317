#pragma once

#include "server/mcp/dispatcher.h"

namespace reckon::mcp {

// Serves one JSON message a line until standard input ends. Then it winds the dispatcher down.
Task<> serve_stdio(Dispatcher& dispatcher);

}  // namespace reckon::mcp
