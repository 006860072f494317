#include "server/tools/builtin/session_tools.h"

#include "reckon/presets.h"

namespace reckon {
namespace {

using cells::Sessions;
using cells::Visit;
using mcp::ToolResult;

ToolResult result_of(json::value value) {
  ToolResult result = ToolResult::text(to_json(value));
  if (value.is_object()) result.structured = std::move(value.get_object());
  return result;
}

ToolResult result_of_text(const std::string& text) {
  constexpr size_t kLargestSentTwice = size_t{1} << 20U;  // As text and as structured content.
  return text.size() <= kLargestSentTwice ? result_of(parse_json(text, 2 * kMaxJsonDepth)) : ToolResult::text(text);
}

ToolResult field(std::string_view key, json::value value) {
  json::object object;
  object[key] = std::move(value);
  return result_of(std::move(object));
}

std::string text(const json::object& args, std::string_view key) { return std::string(string_at(args, key)); }
std::vector<std::string> granted(const json::object& args) { return strings_of(array_at(args, "capabilities")); }

Task<ToolResult> open(Sessions& sessions, Visit visit, json::object args) {
  json::object seed;
  if (args.contains("seed")) seed = std::move(args["seed"].as_object());
  const std::string id = co_await sessions.open(visit.owner, text(args, "kind"), std::move(seed), granted(args));
  co_return field("sessionId", json::value(id));
}

Task<ToolResult> resume(Sessions& sessions, Visit visit, json::object args) {
  json::object snapshot = std::move(args["snapshot"].as_object());
  const std::string id = co_await sessions.resume(visit.owner, std::move(snapshot), granted(args));
  co_return field("sessionId", json::value(id));
}

Task<ToolResult> close(Sessions& sessions, Visit visit, json::object /*args*/) {
  co_await sessions.close(visit);
  co_return field("closed", true);
}

Task<ToolResult> list(Sessions& sessions, Visit visit, json::object /*args*/) {
  co_return result_of(sessions.list(visit.owner));
}

Task<ToolResult> set(Sessions& sessions, Visit visit, json::object args) {
  co_await sessions.set(visit, text(args, "cell"), std::move(args["value"]));
  co_return field("ok", true);
}

Task<ToolResult> erase(Sessions& sessions, Visit visit, json::object args) {
  co_await sessions.erase(visit, text(args, "cell"));
  co_return field("ok", true);
}

Task<ToolResult> define(Sessions& sessions, Visit visit, json::object args) {
  co_await sessions.define(visit, text(args, "cell"), text(args, "op"), std::move(args["args"].as_object()));
  co_return field("ok", true);
}

Task<ToolResult> get(Sessions& sessions, Visit visit, json::object args) {
  const cells::Sheet::Shared value = co_await sessions.get(visit, text(args, "cell"));
  const std::string notes = to_json(json::array(value->notes.begin(), value->notes.end()));
  ToolResult result = result_of_text(
      fmt::format(R"({{"value":{}{}}})", value->data, value->notes.empty() ? "" : R"(,"notes":)" + notes));
  if (!value->png.empty()) result.add_png(value->png);
  co_return result;
}

Task<ToolResult> list_cells(Sessions& sessions, Visit visit, json::object /*args*/) {
  co_return result_of(co_await sessions.list_cells(visit));
}

Task<ToolResult> explain(Sessions& sessions, Visit visit, json::object args) {
  co_return result_of_text(co_await sessions.explain(visit, text(args, "cell")));
}

Task<ToolResult> snapshot(Sessions& sessions, Visit visit, json::object /*args*/) {
  ToolResult result = result_of_text(co_await sessions.snapshot(visit));
  result.is_indivisible = true;
  co_return result;
}

}  // namespace

void add_session_tools(mcp::Server& server, Sessions& sessions,
                       const std::function<cells::Owner(const mcp::Caller&)>& owner_of) {
  using mcp::Effect;
  using mcp::Type;
  server.max_message_bytes = sessions.largest_message();
  const auto add = [&](const char* name, Task<ToolResult> (*run)(Sessions&, Visit, json::object), Effect effect,
                       const char* description, std::vector<mcp::Parameter> parameters) {
    server.tools.push_back({name, description, std::move(parameters), effect,
                            [&sessions, owner_of, run](json::object args, const mcp::CallContext& context) {
                              Visit visit{owner_of(context.caller), text(args, "sessionId"), context.budget};
                              return run(sessions, std::move(visit), std::move(args));
                            }});
  };
  const mcp::Parameter id{"sessionId", Type::string, "From session_open.", true};
  const mcp::Parameter cell{"cell", Type::string, "The cell's name.", true};
  const mcp::Parameter capabilities{"capabilities", Type::string_array,
                                    "What the session's ops may do, if the server allows it: code, files."};
  mcp::Parameter kind{"kind", Type::string, "The preset.", true};
  for (const auto& preset : cells::presets()) kind.choices.emplace_back(preset.key());

  add("session_open", open, Effect::adds,
      "Opens a session of reactive cells, like a spreadsheet: set inputs, define cells from them, and read values. "
      "generic starts empty. graph-theory has the inputs edgeListText, directed and startVertex, and computes parsed, "
      "analysis and bfsOrder.",
      {kind, {"seed", Type::object, "Starting values, by cell."}, capabilities});
  add("session_close", close, Effect::overwrites, "Closes a session of cells, and discards it.", {id});
  add("session_list", list, Effect::reads, "Lists your sessions of cells, those of earlier runs too.", {});
  add("session_set_cell", set, Effect::overwrites,
      "Gives a cell a value, in place of any definition. Cells that read it follow.",
      {id, cell, {"value", Type::any, "Any JSON. A formula is a string, such as \"x^2 - 1\".", true}});
  add("session_delete_cell", erase, Effect::overwrites, "Deletes a cell. Its readers fail until it exists again.",
      {id, cell});
  add("session_get_cell", get, Effect::reads,
      "Gives a cell's value, recomputing only what has changed. A plot cell also gives its image.", {id, cell});
  add("session_list_cells", list_cells, Effect::reads, "Lists a session's cells, each free or computed.", {id});
  add("session_define", define, Effect::overwrites,
      R"(Makes a cell the result of an op. {"$cell": "name"} anywhere in args is a live reference, and may name a cell )"
      R"(that comes later. Ops: any that compute_help lists, with its parameters by name, as integrate {"expr": )"
      R"({"$cell": "f"}, "var": "x"}, whose exact results feed other ops; compute {expr, vars, assume}; math_eval )"
      "{expr, vars}, a plain number in doubles, with explicit *, ln(x) and log(base, x); graph_parse_edge_list {text, "
      "directed}; graph_analyze {graph}; graph_bfs, graph_dfs and graph_dijkstra {graph, start}; with the capability "
      "\"code\", sage_eval and wolfram_eval {code, vars}, where a string in vars stays a string, so pass a formula "
      "through a compute cell; with \"files\", read_file {path}, a table or graph that follows its file.",
      {id,
       cell,
       {"op", Type::string, "The op's name.", true},
       {"args", Type::object, "Its arguments, by name.", true}});
  add("session_explain_cell", explain, Effect::reads,
      "Shows a cell's op, arguments and value, and the values of the cells that it reads.", {id, cell});
  add("session_snapshot", snapshot, Effect::reads,
      "Gives a session's inputs and definitions as JSON, for session_resume on any server.", {id});
  add("session_resume", resume, Effect::adds,
      "Opens a new session from a snapshot. Capabilities must be granted again.",
      {{"snapshot", Type::object, "As session_snapshot gave it.", true}, capabilities});
}

}  // namespace reckon
