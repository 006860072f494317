#include <unistd.h>

#include <fstream>

#include "base/environment.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/doctor_wolfram.h"
#include "cli/exposure.h"
#include "server/auth/accounts.h"
#include "server/tools/builtin/compute_tools.h"
#include "server/tools/toolbox.h"

namespace reckon::cli {
namespace {

Task<std::string> check_config(Executor executor, std::optional<std::filesystem::path> file, Config& config) {
  const Config read = load_config(file);
  const Access access(read, {});
  const auto tools = std::ranges::count_if(Toolbox(executor, read).server().tools,
                                           [&access](const mcp::Tool& tool) { return access.may_call(tool.name); });
  if (read.server.transport == "http" || read.auth.enabled) http_options(read, !auth::Accounts(read).empty());
  config = read;
  std::string files = config.file.empty() ? "no file, so the defaults" : config.file.string();
  if (config.found)
    files = fmt::format("{}, laid over {}", config.found->file.string(), config.file.empty() ? "the defaults" : files);
  co_return fmt::format("{}; {} tools", files, tools);
}

Task<Computed> evaluate(BuiltinEngine& engine, std::string_view expr) {
  return reckon::compute(engine, json::object{{"expr", expr}}, Budget());
}

Task<std::string> check_worker(BuiltinEngine& engine) {
  const Computed computed = co_await evaluate(engine, "integrate(x*exp(x), x, 0, 1)");
  if (string_at(computed.fields, "result") != "1") fail(Fault::internal, "A known integral came out wrong. Rebuild.");
  co_return "computed and checked an integral";
}

Task<std::string> check_confinement(BuiltinEngine& engine) {
  const wire::Status request;
  const wire::Health health = co_await engine.ask(request, Budget().within(seconds(wire::kUsualSeconds)));
  if (!health.open_doors.empty())
    fail(Fault::denied, "The worker can still reach: {}. It needs a kernel with seccomp.", health.open_doors);
  co_return fmt::format("no files, network or signals ({})", health.libraries);
}

Task<std::string> check_pictures(BuiltinEngine& engine) {
  const Computed computed = co_await evaluate(engine, "plot(sin(x), x, 0, 6)");
  co_return fmt::format("drew a PNG of {} bytes", computed.png.size());
}

// Asks a shell in the sandbox about a file of ours that lies outside it.
Task<std::string> check_sandbox(Executor executor, Watchdog& watchdog, const Config& config) {
  const Access access(config, {});
  const Confinement confinement = access.confinement("sage");
  if (confinement.off) co_return "turned off by the config";
  if (const std::string problem = confinement.problem(); !problem.empty()) {
    fail(Fault::denied, "Sage and Wolfram code is refused, since it cannot be confined: {}. {}", problem,
         further_remedy(problem));
  }
  Scratch scratch;
  const std::filesystem::path outside = scratch.new_folder() / "outside";
  std::ofstream(outside) << "text";
  Sandbox::Program shell;
  shell.command = {"/bin/sh", "-c", R"(test -e "$0" -o -w /usr || echo confined)", outside};
  Sandbox sandbox(executor, watchdog, confinement, shell, [](std::string_view) {});
  const std::optional<std::string> line = co_await sandbox.stream().read_line(Budget().within(seconds(30)));
  if (line != "confined")
    fail(Fault::denied, "A shell in the sandbox did not run, or saw too much. Check [sandbox] read and write.");
  co_return fmt::format("a shell ran confined, in {} mode", access.sandbox_mode("sage"));
}

Task<std::string> check_sage(Toolbox& toolbox, const Config& config) {
  json::object arguments;
  arguments["code"] = "assert 2^3 == 8; print(end=sage.version.version)";
  const std::string text = co_await toolbox.call("sage_exec", std::move(arguments));
  co_return fmt::format("SageMath {} answers, at {}", split(text, '\n').at(1),
                        config.sage.gateways.empty() ? toolbox.sage_launcher().string() : config.sage.gateways[0].url);
}

// Each gateway alone, since sessions pass over one that is broken.
Task<> check_each_sage(Executor executor, const Config& config, Report& report) {
  for (size_t i = 0; i < std::max<size_t>(config.sage.gateways.size(), 1); ++i) {
    Config single = config;
    if (!config.sage.gateways.empty()) single.sage.gateways.assign(1, config.sage.gateways[i]);
    Toolbox toolbox(executor, single);
    const std::string part = config.sage.gateways.empty() ? "sage" : fmt::format("sage gateway {}", i + 1);
    co_await report.run(part, check_sage(toolbox, single));
    co_await toolbox.shut_down();
  }
}

Task<> run(Executor executor, std::optional<std::filesystem::path> config_file, bool wolfram, Report& report) {
  Config config;
  co_await report.run("config", check_config(executor, config_file, config));
  if (!wolfram) {
    Toolbox toolbox(executor, config);
    co_await report.run("worker", check_worker(toolbox.builtin()));
    co_await report.run("confinement", check_confinement(toolbox.builtin()));
    co_await report.run("pictures", check_pictures(toolbox.builtin()));
    co_await report.run("sandbox", check_sandbox(executor, toolbox.watchdog(), config));
    if (toolbox.has("sage_exec")) {
      co_await check_each_sage(executor, config, report);
    } else {
      report.absent("sage",
                    "SageMath is not on offer. Set [sage] command, or install it: conda create -n sage -c conda-forge "
                    "sage, or apt install sagemath libboost1.74-dev.");
    }
  }
  co_await check_wolfram(executor, config, wolfram, report);
}

}  // namespace

int doctor(const std::optional<std::filesystem::path>& config_file, bool wolfram) {
  Report report;
  run_loop([&](const Executor& executor) { return run(executor, config_file, wolfram, report); });
  return report.status();
}

}  // namespace reckon::cli
