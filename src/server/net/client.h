// Outgoing HTTP and WebSocket, with TLS checked against the system's certificates. No redirect is followed.
// A connection that fails does so with engine_lost.
#pragma once

#include <memory>
#include <vector>

#include "base/async.h"
#include "server/net/url.h"

namespace reckon::net {

Task<std::vector<std::string>> resolve(std::string host, Budget budget);

struct Route {
  std::function<Task<std::vector<std::string>>(std::string host, Budget)> resolver = resolve;
  // Every address of the host must pass, and the connection goes to one of those very addresses.
  std::function<bool(const std::string& address)> allows = nullptr;
};

struct Request {
  std::string method = "GET";
  Url url;
  std::map<std::string, std::string> headers;
  std::string body;
  size_t largest_reply = size_t{1} << 20U;
  Route route;
};

struct Reply {
  unsigned status = 0;
  std::string body;
};

Task<Reply> fetch(Request request, Budget budget);

// One read and one write may be under way at a time.
class WebSocket {
 public:
  virtual ~WebSocket() = default;
  virtual Task<std::optional<std::string>> read() = 0;  // Empty once it has closed, or has stopped answering pings.
  virtual Task<bool> write(std::string text) = 0;
  virtual void close() = 0;
};

Task<std::shared_ptr<WebSocket>> open_websocket(Request request, Budget budget);  // By an http or https URL.

}  // namespace reckon::net
