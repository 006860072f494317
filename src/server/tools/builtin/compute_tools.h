// The `compute` and `compute_help` tools, and the op reference as resources.
#pragma once

#include "server/engines/builtin/engine.h"
#include "server/mcp/server.h"

namespace reckon {

struct Computed {
  json::object fields;  // input, result, latex, check and the rest.
  std::string png;      // Empty unless the op draws.
};

// Takes the arguments of the `compute` tool.
Task<Computed> compute(BuiltinEngine& engine, json::object arguments, Budget budget);
std::string as_text(const json::object& fields);  // A line for each field, the result first.

// From names and paths to names and values for `vars`.
using FileReader = std::function<Task<json::object>(const mcp::Caller& caller, json::object paths, Budget budget)>;

constexpr double kLongestCompute = 3600;  // In seconds.
// Without `read_files`, compute takes no files.
void add_compute_tools(mcp::Server& server, BuiltinEngine& engine,
                       const std::function<double(const mcp::Caller&)>& longest_run_of,
                       const FileReader& read_files = nullptr);

}  // namespace reckon
