#include "base/files.h"
#include "cli/commands.h"
#include "server/tools/toolbox.h"
#include "server/tools/wolfram_tools.h"

namespace reckon::cli {
namespace {

constexpr const char* kQuestion = R"(
  With[{names = Select[Names["System`*"], PrintableASCIIQ]},
    ExportString[AssociationThread[names, Replace[
      Join @@ Map[WolframLanguageData[#, "FunctionalityAreas"] &, Partition[names, UpTo[100]]],
      Except[{___String}] -> {}, {1}]], "RawJSON", "Compact" -> True]])";

Task<> run(Executor executor, Config config) {
  config.kernel.pool_min_idle = 0;
  Toolbox toolbox(executor, config);
  if (toolbox.wolfram_program().empty() || !toolbox.wolfram().profile().is_licensed) {
    fmt::print("Only Wolfram's own kernel has more to add. The built-in symbol groups are complete without it.\n");
    co_return;
  }
  wolfram::Request request = wolfram_request(config, {});
  request.policy = {{"none"}, ""};
  request.owner.confinement.network = true;  // The data comes from Wolfram's servers.
  request.evaluation = {kQuestion, "OutputForm", 0, 1800};
  const auto reply = std::make_shared<wolfram::Reply>();
  const Budget unlimited;
  const wolfram::Outcome outcome = co_await toolbox.wolfram().evaluate(request, reply, unlimited);
  if (outcome.failure) throw Failure(*outcome.failure);
  if (!reply->value.text().starts_with('{')) {
    fail(Fault::unable, "WolframLanguageData gave no answer; it needs the network. {}", reply->messages.text(500));
  }
  const json::object additions = wolfram::Groups({}).additions_for(parse_json(reply->value.text()).as_object());
  replace_file(wolfram::additions_file(), to_json(additions));
  fmt::print("Wrote {}\n", wolfram::additions_file().string());
}

}  // namespace

int setup(const Config& config, bool force) {
  if (is_there(wolfram::additions_file()) && !force) {
    fmt::print("{} exists. Use --force to make it again.\n", wolfram::additions_file().string());
    return 0;
  }
  run_loop([&config](const Executor& executor) { return run(executor, config); });
  return 0;
}

}  // namespace reckon::cli
