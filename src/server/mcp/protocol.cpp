#include "server/mcp/protocol.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/base64.h"
#include "base/text.h"

namespace reckon::mcp {
namespace {

constexpr std::string_view kStateless = "2026-07-28";
constexpr std::array<std::string_view, 4> kHandshakes = {"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};
constexpr std::string_view kVersionKey = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view kCapabilitiesKey = "io.modelcontextprotocol/clientCapabilities";

std::optional<std::string> decoded(const std::optional<std::string>& header) {
  constexpr std::string_view kOpen = "=?base64?";
  if (!header || header->size() < kOpen.size() + 2 || !header->starts_with(kOpen) || !header->ends_with("?=")) {
    return header;
  }
  return from_base64(std::string_view(*header).substr(kOpen.size(), header->size() - kOpen.size() - 2));
}

[[noreturn]] void unsupported(std::string_view version) {
  throw RpcError(Code::unsupported_version, "Unsupported protocol version.",
                 json::object{{"supported", supported_revisions()}, {"requested", excerpt(version)}});
}

void expect_header(std::string_view name, const std::optional<std::string>& header, std::string_view body) {
  if (header == body) return;
  throw RpcError(Code::header_mismatch,
                 fmt::format("The {} header must be '{}', as in the body.", name, excerpt(body)));
}

}  // namespace

json::object error_response(const json::value& id, const RpcError& error) {
  json::object body{{"code", static_cast<int>(error.code)}, {"message", error.what()}};
  if (!error.data.is_null()) body["data"] = error.data;
  return {{"jsonrpc", "2.0"}, {"id", id}, {"error", std::move(body)}};
}

Generation generation_of(std::string_view method, const json::object& params, const MirrorHeaders* headers) {
  const json::object& meta = object_at(params, "_meta");
  const bool announced = headers != nullptr && headers->version == kStateless && method != "initialize";
  if (!meta.contains(kVersionKey) && !announced && method != "server/discover") {
    const bool names_revision = headers != nullptr && headers->version && method != "initialize";
    if (names_revision && std::ranges::count(kHandshakes, *headers->version) == 0) unsupported(*headers->version);
    return Generation::handshake;
  }

  const std::string_view version = string_at(meta, kVersionKey);
  const json::value* capabilities = meta.if_contains(kCapabilitiesKey);
  if (version.empty() || capabilities == nullptr || !capabilities->is_object()) {
    throw RpcError(Code::invalid_params, fmt::format("params._meta needs {} and {}.", kVersionKey, kCapabilitiesKey));
  }
  if (headers != nullptr) expect_header("MCP-Protocol-Version", headers->version, version);
  if (std::ranges::count(kHandshakes, version) > 0) return Generation::handshake;
  if (version != kStateless) unsupported(version);
  if (headers != nullptr) {
    expect_header("Mcp-Method", headers->method, method);
    if (method == "tools/call") expect_header("Mcp-Name", decoded(headers->name), string_at(params, "name"));
    if (is_word_of(method, kTaskMethods))
      expect_header("Mcp-Name", decoded(headers->name), string_at(params, "taskId"));
    if (method == "resources/read") expect_header("Mcp-Name", decoded(headers->name), string_at(params, "uri"));
  }
  return Generation::stateless;
}

std::string_view negotiate_handshake(std::string_view requested) {
  const auto* found = std::ranges::find(kHandshakes, requested);
  return found == kHandshakes.end() ? kHandshakes.front() : *found;
}

json::array supported_revisions() {
  json::array revisions(kHandshakes.begin(), kHandshakes.end());
  revisions.emplace(revisions.begin(), kStateless);
  return revisions;
}

}  // namespace reckon::mcp
