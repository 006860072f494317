// Streamable HTTP at /mcp, and /healthz. A reply is plain JSON unless a notification comes first, which opens a stream.
#pragma once

#include "server/mcp/dispatcher.h"
#include "server/mcp/gate.h"

namespace reckon::mcp {

struct HttpOptions {
  std::string host = "127.0.0.1";
  std::uint16_t port = 8000;  // 0 picks a free one, which the log names.
  size_t max_connections = 2000;
  std::uint32_t max_header_bytes = 16384;
  Clock::duration idle_time = std::chrono::seconds(60);  // To send a header, a body, or to take a reply.
  std::string public_origin = {};                        // In lower case, with no default port.
  Gate* gate = nullptr;                                  // Without one, everybody is the local caller.
  bool only_own_user = false;                            // Refuses the machine's other users.
};

Task<> serve_http(Dispatcher& dispatcher, HttpOptions options);  // Never returns.

}  // namespace reckon::mcp
