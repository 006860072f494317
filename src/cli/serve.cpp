#include "base/log.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/exposure.h"
#include "server/auth/authority.h"
#include "server/mcp/stdio.h"
#include "server/tools/toolbox.h"

namespace reckon::cli {
namespace {

void audit(const mcp::Caller& caller, std::string_view tool, Clock::duration time, std::string_view outcome) {
  log_line(fmt::format("call caller={} tool={} ms={:.1f} outcome={}", caller.name, tool,
                       std::chrono::duration<double, std::milli>(time).count(), outcome));
}

Task<> serve_on_http(mcp::Dispatcher& dispatcher, const mcp::Server& server, const Config& config) {
  auth::Accounts accounts(config);
  mcp::HttpOptions options = http_options(config, !accounts.empty());
  std::optional<auth::Authority> authority;
  if (!accounts.empty()) {
    options.gate = &authority.emplace(std::move(accounts), config.file, role_summaries(config, server));
    co_await authority->start();
  }
  co_await mcp::serve_http(dispatcher, options);
}

Task<> close(mcp::Dispatcher& dispatcher, Toolbox& toolbox) {
  co_await dispatcher.wind_down();
  const Budget for_last_replies = Budget().within(std::chrono::milliseconds(20));
  co_await toolbox.shut_down();
  co_await sleep_out(for_last_replies);
}

Task<> run(Executor executor, Config config, std::function<Task<>()>& farewell) {
  Toolbox toolbox(executor, config, true);
  mcp::Server server = toolbox.server();
  const bool on_http = config.server.transport == "http";
  if (on_http) server.audit = audit;
  mcp::Dispatcher dispatcher(server);
  bool signalled = false;
  farewell = [&] {
    signalled = true;
    return close(dispatcher, toolbox);
  };
  if (on_http) co_await serve_on_http(dispatcher, server, config);
  co_await mcp::serve_stdio(dispatcher);
  co_await toolbox.shut_down();
  farewell = nullptr;
  const Budget for_ever;
  if (signalled) co_await sleep_out(for_ever);  // The farewell still uses these objects, and ends the process.
}

}  // namespace

int serve(const Config& config) {
  std::function<Task<>()> farewell;
  run_loop([&](const Executor& executor) { return run(executor, config, farewell); }, &farewell);
  return 0;
}

}  // namespace reckon::cli
