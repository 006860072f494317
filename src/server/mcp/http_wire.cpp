#include "server/mcp/http_wire.h"

#include <boost/beast/http/status.hpp>

#include "base/text.h"
#include "server/mcp/loopback.h"

namespace reckon::mcp {
namespace {

bool consists_of(std::string_view text, std::string_view signs) {
  return !text.empty() && text.size() < 256 && std::ranges::all_of(text, [signs](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || signs.find(c) != std::string_view::npos;
  });
}

// What the nearest proxy added. Entries before it came from the client.
std::string last_entry(const std::string& list) { return std::string(trim(list.substr(list.rfind(',') + 1))); }

bool is_own_origin(const std::string& origin, const HttpOptions& options) {
  return is_loopback_origin(origin) || (!origin.empty() && lower_case(origin) == options.public_origin);
}

bool is_own_host(const std::string& host, const HttpOptions& options) {
  if (is_loopback_authority(host)) return true;
  if (options.public_origin.empty()) return !is_loopback_host(options.host) && consists_of(host, ".-:[]_");
  const std::string own = options.public_origin.substr(options.public_origin.find("//") + 2);
  return is_word_of(lower_case(host), fmt::format("{0} {0}:443 {0}:80", own));
}

}  // namespace

std::string head(unsigned status, std::string_view fields) {
  return fmt::format("HTTP/1.1 {} {}\r\nCache-Control: no-store\r\n{}\r\n", status,
                     std::string_view(obsolete_reason(boost::beast::http::int_to_status(status))), fields);
}

std::string written(const WebResponse& response) {
  const std::string type = response.body.empty() ? "" : fmt::format("Content-Type: {}\r\n", response.type);
  return head(response.status, fmt::format("{}{}Content-Length: {}\r\n", response.fields, type, response.body.size()))
      .append(response.body);
}

WebResponse refusal(unsigned status, const std::string& message, std::string fields) {
  return {.status = status,
          .body = to_json(error_response(nullptr, RpcError(Code::invalid_request, message))),
          .fields = std::move(fields)};
}

std::string stream_head(std::string_view fields) {
  return head(
      200, fmt::format("{}Content-Type: text/event-stream\r\nX-Accel-Buffering: no\r\nTransfer-Encoding: chunked\r\n",
                       fields));
}

std::string event_chunk(std::string_view message) {
  const std::string event = fmt::format("event: message\ndata: {}\n\n", message);
  return fmt::format("{:x}\r\n{}\r\n", event.size(), event);
}

unsigned status_of(const Exchange& exchange) {
  if (!exchange.error) return 200;
  switch (*exchange.error) {
    case Code::method_not_found:
      return exchange.generation == Generation::stateless ? 404 : 200;
    case Code::invalid_params:
      return exchange.accepted ? 200 : 400;
    case Code::internal_error:
    case Code::resource_not_found:
      return 200;
    default:
      return 400;
  }
}

bool is_endpoint(const WebRequest& request) { return request.path == "/mcp" || request.path == "/mcp/"; }

std::optional<WebResponse> screen(WebRequest& request, const std::string& peer, const HttpOptions& options) {
  const std::string host = request.header("host");
  if (!is_own_host(host, options))
    return refusal(403, "The Host header must name this machine, or [server] public_url.");
  const auto forwarded = [&](const char* name, std::string_view signs, const std::string& otherwise) {
    const std::string value = last_entry(request.header(name));
    return is_loopback_host(peer) && consists_of(value, signs) ? value : otherwise;
  };
  request.address = forwarded("x-forwarded-for", ".:", peer);
  request.base_url = !options.public_origin.empty()
                         ? options.public_origin
                         : (forwarded("x-forwarded-proto", "", "") == "https" ? "https://" : "http://") +
                               forwarded("x-forwarded-host", ".-:[]_", host);
  if (options.gate != nullptr && request.method == "OPTIONS") {
    return WebResponse{
        .status = 204,
        .fields = fmt::format(
            "{}Access-Control-Allow-Methods: GET, POST\r\nAccess-Control-Allow-Headers: Authorization, *\r\n",
            kCorsFields)};
  }
  if (request.path == "/healthz" && request.method == "GET") return WebResponse{.body = R"({"status":"ok"})"};
  if (options.gate == nullptr && !is_endpoint(request)) return refusal(404, "The endpoint is /mcp.");
  return std::nullopt;
}

std::optional<WebResponse> screen_call(const WebRequest& request, const HttpOptions& options) {
  if (request.headers.contains("origin") && !is_own_origin(request.header("origin"), options)) {
    return refusal(403, "Only pages served from this machine may call this server.");
  }
  if (request.method != "POST") return refusal(405, "Send each message with POST.", "Allow: POST\r\n");
  if (!lower_case(request.header("content-type")).starts_with("application/json"))
    return refusal(415, "Send Content-Type: application/json.");
  return std::nullopt;
}

}  // namespace reckon::mcp
