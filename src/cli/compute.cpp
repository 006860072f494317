#include "server/tools/builtin/compute_tools.h"

#include <fstream>

#include "base/log.h"
#include "cli/commands.h"
#include "cli/prompt.h"
#include "platform/machine.h"

namespace reckon::cli {
namespace {

json::object arguments_of(const ComputeOptions& options) {
  json::object arguments{{"expr", options.expr}, {"assume", options.assume}};
  if (options.digits) arguments["digits"] = *options.digits;
  if (options.timeout) arguments["timeout"] = *options.timeout;
  return arguments;
}

void save_picture(const std::string& png, const std::string& path) {
  if (path.empty()) return png.empty() ? void() : log_line("add --output FILE.png to save the picture");
  if (png.empty()) fail(Fault::bad_input, "--output saves a picture, and this draws none. Try plot(...).");
  std::ofstream file(path, std::ios::binary);
  if (!(file << png).flush()) fail(Fault::unable, "Cannot write {}.", path);
}

Task<> evaluate(BuiltinEngine& engine, const ComputeOptions& options, Budget budget) {
  Computed computed = co_await reckon::compute(engine, arguments_of(options), budget);
  save_picture(computed.png, options.output);
  const std::string latex(string_at(computed.fields, "latex"));
  if (!options.json) computed.fields.erase("latex");
  fmt::print("{}\n", options.json ? to_json(computed.fields) : options.latex ? latex : as_text(computed.fields));
}

void print_as_json(const Failure& failure) {
  fmt::print("{}\n", to_json(mcp::ToolResult::failure(failure).structured.value_or(json::object())));
}

Task<> stop_on_interrupt(std::stop_source stop) {
  const Budget until_stopped{.stop = stop.get_token()};
  while (!stop.stop_requested() && !Prompt::take_interrupt())
    co_await sleep_out(until_stopped.within(std::chrono::milliseconds(50)));
  stop.request_stop();
}

Task<> run(Executor executor, ComputeOptions options, bool& failed) {
  const auto watchdog = std::make_shared<Watchdog>(memory_budget_mb(0));
  BuiltinEngine engine(executor, *watchdog, true);
  if (!options.expr.empty()) co_return co_await evaluate(engine, options, Budget());

  Prompt prompt;
  while (const std::optional<std::string> line = prompt.read()) {
    options.expr = *line;
    std::stop_source stop;
    const Budget budget{.stop = stop.get_token()};
    spawn(executor, stop_on_interrupt(stop));
    try {
      co_await evaluate(engine, options, budget);
    } catch (const Failure& failure) {
      failed |= !prompt.is_terminal();
      options.json ? print_as_json(failure) : fmt::print("Error: {}\n", failure.what());
    }
    stop.request_stop();
    std::fflush(stdout);
  }
}

}  // namespace

int compute(const ComputeOptions& options) {
  bool failed = false;
  try {
    run_loop([&](const Executor& executor) { return run(executor, options, failed); });
  } catch (const Failure& failure) {
    if (!options.json) throw;
    print_as_json(failure);
    return 1;
  }
  return failed ? 1 : 0;
}

}  // namespace reckon::cli
