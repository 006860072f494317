#include "server/tools/sage_tools.h"

#include "base/text.h"
#include "server/tools/sections.h"

namespace reckon {
namespace {

using mcp::ToolResult;
constexpr double kLongestTimeout = 7 * 86400;

struct Call {
  sage::Engine& engine;
  sage::Owner owner;
  std::string id;
  json::object args;
  mcp::CallContext context;
  Access access;
};

Task<ToolResult> start(Call call) {
  const std::vector<std::string> active = call.engine.list(call.owner.name);
  if (std::ranges::count(active, call.id) > 0)
    co_return ToolResult::text(fmt::format("Session '{}' already exists", call.id));
  const std::string original(string_at(call.args, "copy_of"));
  if (call.args.contains("copy_of") && std::ranges::count(active, original) == 0) {
    fail(Fault::not_found, "There is no session '{}' to copy. sage_list names them.", excerpt(original));
  }
  const auto source = call.args.contains("copy_of") ? call.engine.find(call.owner.name, original) : nullptr;
  const auto session = call.engine.find_or_add(call.owner, call.id);
  std::string shortfall;
  try {
    if (source) shortfall = co_await session->start_as_copy(*source, call.context.budget);
    if (!source) co_await session->start(call.context.budget);
  } catch (const Failure&) {
    if (call.engine.find(call.owner.name, call.id) == session) call.engine.stop(call.owner.name, call.id);
    throw;
  }
  co_return ToolResult::text(fmt::format("Session '{}' started. Sage is ready.{}", call.id, shortfall));
}

ToolResult presented(sage::Run run, const sage::Owner& owner, size_t room) {
  const jupyter::Output& output = run.output;
  if (output.images_left_out > 0) {
    run.notes.push_back(
        fmt::format("{} image(s) were dropped, for lack of room. Show fewer at a time.", output.images_left_out));
  }
  const std::string advice = owner.confinement.advice(output.error.text(4000));
  if (!advice.empty()) run.notes.push_back(advice);
  BoundedText notes;
  notes.append(join(run.notes, "\n"));
  std::vector<Section> sections = {
      {"result", output.result}, {"stdout", output.out}, {"stderr", output.err}, {"error", output.error}};
  if (output.latex.size() > 0) sections.push_back({"latex", output.latex});
  if (notes.size() > 0) sections.push_back({"notes", notes});
  ToolResult result = in_sections(sections, room);
  json::object& structured = result.structured.value();
  if (run.fault) mark_failed(result, *run.fault, std::string(string_at(structured, "error")));
  if (!run.fault) structured["error"] = nullptr;
  for (const std::string& png : output.images) result.add_png(png);
  return result;
}

Task<ToolResult> execute(Call call) {
  sage::Cell cell;
  cell.code = string_at(call.args, "code");
  cell.timeout = call.access.longest_run(number_at(call.args, "timeout", cell.timeout));
  cell.preparse = !call.args.contains("preparse") || flag_at(call.args, "preparse");
  cell.latex = flag_at(call.args, "latex");
  if (!(cell.timeout > 0 && cell.timeout <= kLongestTimeout))
    fail(Fault::bad_input, "'timeout' is in seconds, above 0 and at most a week.");
  const auto session = call.engine.find_or_add(call.owner, call.id);
  cell.on_turn = [&] {
    call.context.show_output([session, room = call.context.room] { return session->output_so_far(room); });
  };
  sage::Run run = co_await session->execute(std::move(cell), call.context.budget);
  co_return presented(std::move(run), call.owner, call.context.room);
}

Task<ToolResult> interrupt(Call call) {
  const auto session = call.engine.find(call.owner.name, call.id);
  if (session) session->interrupt();
  co_return ToolResult::text(fmt::format("{} session '{}'", session ? "Interrupted" : "No", call.id));
}

Task<ToolResult> stop(Call call) {
  const bool found = call.engine.stop(call.owner.name, call.id);
  co_return ToolResult::text(found ? fmt::format("Session '{}' stopped", call.id)
                                   : fmt::format("No session '{}'", call.id));
}

Task<ToolResult> list(Call call) {
  const std::vector<std::string> ids = call.engine.list(call.owner.name);
  co_return ToolResult::text(ids.empty() ? "No active sessions"
                                         : fmt::format("Active sessions: {}\n  - {}", ids.size(), join(ids, "\n  - ")));
}

}  // namespace

sage::Owner sage_owner(const Config& config, const mcp::Caller& caller) {
  const Access access(config, caller);
  return {caller.name, access.confinement("sage"),
          static_cast<size_t>(access.limit(&Config::Role::max_sessions, config.sage.max_sessions)),
          access.demands_sandbox()};
}

void add_sage_tools(mcp::Server& server, sage::Engine& engine, const Config& config) {
  using mcp::Effect;
  using mcp::Type;
  const auto add = [&](const char* name, Task<ToolResult> (*run)(Call), Effect effect, const char* description,
                       std::vector<mcp::Parameter> parameters) {
    server.tools.push_back({name, description, std::move(parameters), effect,
                            [&engine, &config, run](json::object args, const mcp::CallContext& context) {
                              std::string id(args.contains("session_id") ? string_at(args, "session_id") : "default");
                              return run({engine, sage_owner(config, context.caller), std::move(id), std::move(args),
                                          context, Access(config, context.caller)});
                            }});
  };
  const mcp::Parameter id{"session_id", Type::string, "Any name; \"default\" if left out."};
  add("sage_exec", execute, Effect::overwrites,
      "Runs SageMath code (Python with Sage's syntax, so 2^3 is 8) in a session that keeps its variables, and starts "
      "the session if need be. For graphs, groups, rings, number fields, loops and whatever compute lacks; its results "
      "are not checked. Gives the last expression's value, printed output, and plots as images. name? shows "
      "documentation. After a timeout or a crash, earlier variables are still there.",
      {{"code", Type::string, "One or more lines.", true},
       id,
       {"timeout", Type::number, "Seconds; default 60."},
       {"preparse", Type::boolean, "False for plain Python."},
       {"latex", Type::boolean, "Also give the value as LaTeX."}});
  server.tools.back().caveat = [&config](const mcp::Caller& caller) {
    const Access access(config, caller);
    return access.uses_gateway() ? "Code runs on a Jupyter gateway." : access.confinement("sage").summary();
  };
  add("sage_start", start, Effect::adds,
      "Starts a SageMath session, empty or as a copy of another, to try something without risk.",
      {id, {"copy_of", Type::string, "A session whose whole state the new one starts with."}});
  add("sage_interrupt", interrupt, Effect::overwrites,
      "Interrupts the code running in a SageMath session. Variables are kept.", {id});
  add("sage_stop", stop, Effect::overwrites, "Ends a SageMath session, and discards its variables.", {id});
  add("sage_list", list, Effect::reads, "Lists your SageMath sessions.", {});
}

}  // namespace reckon
