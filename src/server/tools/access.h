// What each caller may do: the config's own settings, under those of the caller's role.
#pragma once

#include "platform/confinement.h"
#include "server/cells/sessions.h"
#include "server/config/config.h"
#include "server/mcp/server.h"

namespace reckon {

class Access {
 public:
  Access(const Config& config, const mcp::Caller& caller);

  bool may_call(std::string_view tool) const;
  Config::Words capabilities() const;
  const Config::Security& security() const;
  std::string security_section() const;  // Where that is set.
  Confinement confinement(const std::string& engine) const;
  Confinement readable_files() const;  // What the server reads for this caller, in `compute` and read_file.
  std::string sandbox_mode(const std::string& engine) const;
  bool demands_sandbox() const;
  bool uses_gateway() const { return !config_.sage.gateways.empty() && !demands_sandbox(); }
  // Who the caller is from one run to the next, as a file name. What lasts in the state folder is kept under it.
  std::string identity() const;
  cells::Owner cell_owner() const;

  // The role's own limit if it has one.
  std::int64_t limit(std::int64_t Config::Role::*own, std::int64_t usual) const;
  mcp::ResultLimits result_limits(std::string_view tool) const;
  double longest_run(double asked) const;  // In seconds, for compute and Sage.

 private:
  const Config::Words& tools() const;  // As patterns.
  bool role_lists_capabilities() const;
  Confinement confinement(const std::string& engine, const std::string& mode) const;
  std::string mode_for_files() const;

  const Config& config_;
  std::string caller_name_;
  std::string role_name_;
  const Config::Role* role_ = nullptr;
};

mcp::Caller caller_named(const Config& config, const std::string& name);  // As a session of cells knows its owner.

}  // namespace reckon
