// What the HTTP and WebSocket clients share. It is heavy, so only they include it.
#pragma once

#include "server/net/client.h"
#include "server/net/connection.h"

namespace reckon::net {

// With TLS if the URL is https. The connection keeps the budget's deadline.
Task<Connection> dial(const Request& request, Budget budget);

inline std::string target_of(const Url& url) {
  return (url.path.empty() ? "/" : url.path) + (url.query.empty() ? "" : "?" + url.query);
}

}  // namespace reckon::net
