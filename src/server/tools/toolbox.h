#pragma once

#include "server/cells/sessions.h"
#include "server/engines/builtin/engine.h"
#include "server/engines/sage/engine.h"
#include "server/engines/sage/gateways.h"
#include "server/engines/wolfram/engine.h"
#include "server/tools/access.h"

namespace reckon {

// Everything that Reckon offers under one config. Making it starts neither Sage nor Wolfram.
class Toolbox {
 public:
  // With `warm`, a worker starts at once, beside the rest of the set-up.
  Toolbox(const Executor& executor, Config config, bool warm = false);

  Task<> shut_down() { return gateways_.shut_down(); }  // Whatever is on this machine ends by itself.
  mcp::Server server();  // Fails with bad_input if the config names a tool that does not exist.

  // For the command line. The result's text; a failed result is thrown.
  Task<std::string> call(std::string tool, json::object arguments);
  bool has(std::string_view tool);
  Watchdog& watchdog() { return *watchdog_; }
  BuiltinEngine& builtin() { return builtin_; }
  wolfram::Engine& wolfram() { return wolfram_; }
  const std::filesystem::path& sage_launcher() const { return sage_launcher_; }
  const std::filesystem::path& wolfram_program() const { return wolfram_kernel_.program; }

 private:
  cells::Operations operations();
  bool is_installed(std::string_view tool) const;
  bool can_run(const mcp::Caller& caller, const std::string& engine) const;
  void unlist_what_cannot_run(std::vector<mcp::Tool>& tools) const;

  Config config_;
  Memory memory_;
  std::shared_ptr<Watchdog> watchdog_;
  BuiltinEngine builtin_;
  Scratch scratch_;
  std::filesystem::path sage_launcher_;
  sage::Gateways gateways_;
  sage::Engine sage_;
  wolfram::Installation wolfram_kernel_;
  wolfram::Engine wolfram_;
  cells::Sessions sessions_;
};

}  // namespace reckon
