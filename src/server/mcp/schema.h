// Derives a tool's listing and the decoding of its arguments from its one declaration.
#pragma once

#include "server/mcp/server.h"

namespace reckon::mcp {

json::object describe(const Tool& tool);
// Drops nulls, decodes values that arrived as JSON strings, and fails with bad_input on whatever does not fit.
json::object decode_arguments(const Tool& tool, json::object arguments);

}  // namespace reckon::mcp
