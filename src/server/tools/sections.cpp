#include "server/tools/sections.h"

#include "base/text.h"

namespace reckon {
namespace {

std::string as_text(const std::vector<Section>& sections, size_t room) {
  std::vector<std::string> parts;
  for (const Section& section : sections) {
    std::string text = section.text.text(room);
    if (text.empty()) continue;
    text.erase(text.find_last_not_of('\n') + 1);
    parts.push_back(&section == sections.data() ? std::move(text) : fmt::format("[{}]\n{}", section.name, text));
  }
  return parts.empty() ? "(no output)" : join(parts, "\n");
}

}  // namespace

mcp::ToolResult in_sections(const std::vector<Section>& sections, size_t limit) {
  std::vector<size_t> sizes(sections.size());
  std::ranges::transform(sections, sizes.begin(), [](const Section& section) { return section.text.size(); });
  std::ranges::sort(sizes);
  size_t left = limit - std::min(limit / 2, 12 * sections.size());
  size_t room = 0;
  for (size_t i = 0; i < sizes.size(); ++i) {
    room = left / (sizes.size() - i);
    if (sizes[i] > room) break;
    left -= sizes[i];
  }
  json::object structured;
  for (const Section& section : sections) {
    structured[section.name] = section.text.text(room);
    if (section.text.is_cut(room)) structured["truncated"] = true;
  }
  mcp::ToolResult result = mcp::ToolResult::text(as_text(sections, room));
  if (sizes.back() > room) result.whole = as_text(sections, SIZE_MAX);
  result.structured = std::move(structured);
  return result;
}

void mark_failed(mcp::ToolResult& result, Fault fault, std::string_view message) {
  result.is_error = true;
  if (result.structured)
    (*result.structured)["error"] = json::object{{"kind", fault_name(fault)}, {"message", message}};
}

}  // namespace reckon
