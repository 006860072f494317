// The vocabulary of JSON-RPC and of the protocol's revisions.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "base/json.h"

namespace reckon::mcp {

constexpr std::string_view kTaskMethods = "tasks/get tasks/update tasks/cancel";

enum class Code : int {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  resource_not_found = -32002,  // Before 2026-07-28 only.
  header_mismatch = -32020,
  missing_capability = -32021,
  unsupported_version = -32022,
};

struct RpcError : std::runtime_error {
  RpcError(Code code, const std::string& message, json::value data = nullptr)
      : std::runtime_error(message), code(code), data(std::move(data)) {}
  Code code;
  json::value data;
};

json::object error_response(const json::value& id, const RpcError& error);

// The HTTP headers that mirror a request's body.
struct MirrorHeaders {
  std::optional<std::string> version;
  std::optional<std::string> method;
  std::optional<std::string> name;
};

// A request is either stateless (2026-07-28), carrying its revision with it, or of an `initialize` revision.
enum class Generation : std::uint8_t { handshake, stateless };

// Throws RpcError if a stateless request is incomplete, names an unknown revision or contradicts its headers.
Generation generation_of(std::string_view method, const json::object& params, const MirrorHeaders* headers);
std::string_view negotiate_handshake(std::string_view requested);
json::array supported_revisions();

}  // namespace reckon::mcp
