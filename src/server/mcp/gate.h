// How authentication plugs into the HTTP transport.
#pragma once

#include <map>
#include <variant>

#include "server/mcp/server.h"

namespace reckon::mcp {

struct WebRequest {
  std::string method;
  std::string path;
  std::string query;
  std::map<std::string, std::string> headers;  // By their names in lower case.
  std::string body;
  // These two take in forwarded headers only from a proxy on loopback.
  std::string address;
  std::string base_url;  // As the client knows this server, with no slash at the end.

  std::string header(const std::string& name) const { return headers.contains(name) ? headers.at(name) : ""; }
};

struct WebResponse {
  unsigned status = 200;
  std::string body = {};
  std::string type = "application/json";
  std::string fields = {};  // Whole lines. No client's text goes into them unencoded.
};

constexpr std::string_view kCorsFields =
    "Access-Control-Allow-Origin: *\r\nAccess-Control-Expose-Headers: WWW-Authenticate, Mcp-Session-Id\r\n";

class Gate {
 public:
  virtual ~Gate() = default;
  // For a request to /mcp, before its body is read.
  virtual Task<std::variant<Caller, WebResponse>> admit(WebRequest request) = 0;
  virtual Task<WebResponse> respond(WebRequest request) = 0;  // To any other path.
};

}  // namespace reckon::mcp
