#include "server/tools/toolbox.h"

#include "base/log.h"
#include "base/text.h"
#include "platform/machine.h"
#include "server/tools/builtin/cell_ops.h"
#include "server/tools/builtin/compute_tools.h"
#include "server/tools/builtin/session_tools.h"
#include "server/tools/engine_cell_ops.h"
#include "server/tools/fair_share.h"
#include "server/tools/file_inputs.h"
#include "server/tools/sage_tools.h"
#include "server/tools/wolfram_tools.h"

namespace reckon {
namespace {

void require_known_tools(const std::vector<mcp::Tool>& tools, const Config& config) {
  std::vector<std::string> names = {"job_wait", "job_cancel", "result_read"};
  for (const mcp::Tool& tool : tools) names.push_back(tool.name);
  const auto require = [&](const std::string& key, const Config::Words& patterns) {
    for (const std::string& pattern : patterns) {
      if (pattern.empty() ||
          std::ranges::any_of(names, [&](const std::string& name) { return matches_pattern(name, pattern); }))
        continue;
      config.refuse(key, fmt::format("'{}' matches no tool.{}", excerpt(pattern), did_you_mean(pattern, names)));
    }
  };
  require("tools.enabled", config.enabled_tools);
  for (const auto& [name, role] : config.auth.roles) require("auth.roles." + name + ".tools", role.tools);
}

sage::Session::Starter remote_starter(sage::Gateways& gateways) {
  if (gateways.empty()) return nullptr;
  return [&gateways](sage::Output output, Budget budget) {
    return gateways.start_kernel(std::move(output), std::move(budget));
  };
}

// A path in the file starts at the file's folder, and a bare name is looked up.
std::string program_setting(const Config& config, const std::string& setting) {
  return setting.find('/') == std::string::npos ? setting : config.path_of(setting).string();
}

}  // namespace

Toolbox::Toolbox(const Executor& executor, Config config, bool warm)
    : config_(std::move(config)),
      memory_(memory_budget_mb(config_.server.memory_mb)),
      watchdog_(std::make_shared<Watchdog>(memory_.megabytes)),
      builtin_(executor, *watchdog_, warm),
      sage_launcher_(sage::find_sage(program_setting(config_, config_.sage.command))),
      gateways_(executor, config_),
      sage_(executor, *watchdog_, scratch_,
            {sage_launcher_, config_.sage.fork, std::chrono::seconds(config_.sage.idle_timeout),
             remote_starter(gateways_)}),
      wolfram_kernel_(wolfram::find_kernel(program_setting(config_, config_.kernel.mathkernel))),
      wolfram_(executor, *watchdog_, wolfram_kernel_, config_.kernel, scratch_),
      sessions_(operations(), cells::limits_from_environment(config_.cells.limits), config_.cell_store(),
                memory_.cells) {
  if (!config_.cells.store.empty()) sessions_.store();  // A named file that cannot be used stops the start.
  for (const std::filesystem::path& launcher : {sage_launcher_, wolfram_kernel_.program}) {
    if (!launcher.empty()) config_.launchers.push_back(launcher);
  }
  if (!config_.sage.command.empty() && sage_launcher_.empty())
    config_.refuse("sage.command", "this 'command' is not a program.");
  if (!config_.kernel.mathkernel.empty() && wolfram_kernel_.program.empty())
    config_.refuse("kernel.mathkernel", "this 'mathkernel' is not a program.");
}

cells::Operations Toolbox::operations() {
  cells::Operations all = builtin_operations(builtin_);
  add_engine_operations(
      all, {config_, builtin_, sage_, wolfram_, [this](std::string_view tool) { return is_installed(tool); }});
  add_file_operation(all, config_);
  return all;
}

bool Toolbox::is_installed(std::string_view tool) const {
  if (tool.starts_with("sage_")) return !gateways_.empty() || !sage_launcher_.empty();
  return !tool.starts_with("evaluate") || !wolfram_kernel_.program.empty();
}

bool Toolbox::has(std::string_view tool) { return std::ranges::count(server().tools, tool, &mcp::Tool::name) > 0; }

Task<std::string> Toolbox::call(std::string tool, json::object arguments) {
  const mcp::Server offered = server();
  const auto found = std::ranges::find(offered.tools, tool, &mcp::Tool::name);
  if (found == offered.tools.end()) fail(Fault::not_found, "{} is not offered under this config.", tool);
  const mcp::CallContext context;
  const mcp::ToolResult result = co_await found->run(std::move(arguments), context);
  const std::string text(string_at(result.content.at(0).as_object(), "text"));
  if (result.is_error)
    throw Failure(fault_named(string_at(object_at(result.structured.value_or(json::object()), "error"), "kind")), text);
  co_return text;
}

bool Toolbox::can_run(const mcp::Caller& caller, const std::string& engine) const {
  const Access access(config_, caller);
  return (engine == "sage" && access.uses_gateway()) || access.confinement(engine).problem().empty();
}

// On stdio they stay, since the refusal reaches the one who can apply its remedy.
void Toolbox::unlist_what_cannot_run(std::vector<mcp::Tool>& tools) const {
  std::string problem;
  for (mcp::Tool& tool : tools) {
    const std::string engine = tool.name.starts_with("sage_") ? "sage" : "wolfram";
    if (engine != "sage" && !tool.name.starts_with("evaluate")) continue;
    tool.is_listed = [this, engine](const mcp::Caller& caller) { return can_run(caller, engine); };
    if (!can_run({}, engine)) problem = Access(config_, {}).confinement(engine).problem();
  }
  if (!problem.empty()) log_line("code that needs the sandbox is not offered on HTTP, because " + problem);
}

mcp::Server Toolbox::server() {
  mcp::Server server;
  server.name = "reckon";
  server.version = RECKON_VERSION;
  server.instructions =
      "Use compute for any calculation instead of working it out: its answers are exact and checked. "
      "compute_help finds the op for a task.";
  server.detach_after = std::chrono::seconds(config_.server.detach_after);
  server.offers = [this](const mcp::Caller& caller, std::string_view tool) {
    return Access(config_, caller).may_call(tool);
  };
  server.limits_of = [this](const mcp::Caller& caller, std::string_view tool) {
    return Access(config_, caller).result_limits(tool);
  };
  server.memory = memory_;
  server.on_closing = [this](Clock::time_point end) { sage_.begin_closing(end); };
  add_compute_tools(
      server, builtin_,
      [this](const mcp::Caller& caller) { return Access(config_, caller).longest_run(kLongestCompute); },
      [this](const mcp::Caller& caller, json::object paths, Budget budget) {
        return read_files(Access(config_, caller).readable_files(), std::move(paths), std::move(budget));
      });
  add_session_tools(server, sessions_,
                    [this](const mcp::Caller& caller) { return Access(config_, caller).cell_owner(); });
  add_sage_tools(server, sage_, config_);
  add_wolfram_tools(server, wolfram_, builtin_, config_);
  for (const Config* layer : config_.layers()) require_known_tools(server.tools, *layer);
  share_workers_fairly(server.tools);
  std::erase_if(server.tools, [this](const mcp::Tool& tool) { return !is_installed(tool.name); });
  if (config_.server.transport == "http") unlist_what_cannot_run(server.tools);
  return server;
}

}  // namespace reckon
