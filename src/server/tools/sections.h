// The result of running code: a value, then [name] sections, which share one limit on size.
#pragma once

#include "base/bounded_text.h"
#include "server/mcp/server.h"

namespace reckon {

struct Section {
  std::string name;  // That of the first is its key alone, with no header.
  const BoundedText& text;
};

// Each is a key of the structured content too. Short ones stay whole, and the rest divide what room is left.
mcp::ToolResult in_sections(const std::vector<Section>& sections, size_t limit);
// Marks it as failed, with the structured error that every tool gives.
void mark_failed(mcp::ToolResult& result, Fault fault, std::string_view message);

}  // namespace reckon
