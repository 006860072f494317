#include "server/mcp/server.h"

#include "base/base64.h"

namespace reckon::mcp {

ToolResult ToolResult::text(std::string_view text) {
  ToolResult result;
  result.content.emplace_back(json::object{{"type", "text"}, {"text", text}});
  return result;
}

ToolResult ToolResult::failure(const Failure& failure) {
  ToolResult result = text(std::string("Error: ") + failure.what());
  result.structured = {{"error", json::object{{"kind", fault_name(failure.fault())}, {"message", failure.what()}}}};
  result.is_error = true;
  return result;
}

void ToolResult::add_png(std::string_view bytes) {
  content.emplace_back(json::object{{"type", "image"}, {"data", to_base64(bytes)}, {"mimeType", "image/png"}});
  structured.reset();
}

size_t ToolResult::memory() const {
  size_t bytes = 0;
  for (const json::value& item : content) {
    const std::string_view text = string_at(item.get_object(), "text");
    bytes += string_at(item.get_object(), "data").size() + (structured ? memory_to_parse(text) : text.size());
  }
  return bytes;
}

}  // namespace reckon::mcp
