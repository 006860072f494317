#include "server/tools/access.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/text.h"
#include "platform/scratch.h"
#include "server/crypto/digest.h"

namespace reckon {
namespace {

bool lists(const Config& config, const Config::Words& patterns, std::string_view tool) {
  // Moving from mma-mcp must never let a role run more code than it could.
  const bool must_be_named = config.is_of_mma_mcp() && tool.starts_with("sage_");
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return matches_pattern(tool, pattern) && (!must_be_named || pattern.starts_with("sage_"));
  });
}

// What no sandbox shows. A config file is shown if `read` or `write` names it.
Paths secrets_of(const Config& config, const Confinement& confinement) {
  Paths secrets = {resolved(state_folder()), resolved(config_folder() / "reckon"), resolved(Scratch::of_all_servers())};
  for (const Config* layer : config.layers()) {
    if (layer->file.empty()) continue;
    const std::filesystem::path file = resolved(layer->file);
    if (std::ranges::count(confinement.read, file) + std::ranges::count(confinement.write, file) == 0)
      secrets.push_back(file);
  }
  for (const char* suffix : {"", "-wal", "-shm", "-journal"}) {
    if (!config.cell_store().empty()) secrets.emplace_back(resolved(config.cell_store()).string() + suffix);
  }
  return secrets;
}

// Code could point such a link at any folder, and would be shown that the next time.
void object_to_movable_link(const std::filesystem::path& listed, Confinement& confinement) {
  Paths writable = confinement.write;
  writable.insert(writable.end(), {confinement.home, confinement.workspace});
  for (const std::filesystem::path& link : links_leading_to(listed)) {
    if (std::ranges::none_of(writable, [&link](const auto& folder) { return is_within(link, folder); })) continue;
    confinement.objection = fmt::format(
        "[sandbox] read or write goes through the link {}, which code could change. If {} is what is meant, name that",
        link.string(), resolved(listed).string());
  }
}

}  // namespace

Access::Access(const Config& config, const mcp::Caller& caller) : config_(config), caller_name_(caller.name) {
  if (caller.role.empty()) return;
  role_name_ = caller.role;
  role_ = &config.auth.roles.at(caller.role);
}

const Config::Words& Access::tools() const {
  const bool inherits = role_ == nullptr || (role_->tools.empty() ? config_.is_of_mma_mcp() : role_->tools[0].empty());
  return inherits ? config_.enabled_tools : role_->tools;
}

bool Access::may_call(std::string_view tool) const {
  return lists(config_, tools(), tool) && (!config_.found || lists(*config_.found, config_.found->enabled_tools, tool));
}

bool Access::role_lists_capabilities() const {
  return role_ != nullptr && config_.lines.contains("auth.roles." + role_name_ + ".capabilities");
}

Config::Words Access::capabilities() const {
  Config::Words granted;
  if (role_lists_capabilities()) {
    granted = role_->capabilities;
  } else if (config_.lines.contains("cells.capabilities")) {
    granted = config_.cells.capabilities;
  } else {
    if (may_call("sage_exec") || may_call("evaluate")) granted.emplace_back("code");
    if (config_.server.transport != "http") granted.emplace_back("files");
  }
  if (!config_.found || !config_.found->lines.contains("cells.capabilities")) return granted;
  std::erase_if(granted, [this](const std::string& name) {
    return std::ranges::count(config_.found->cells.capabilities, name) == 0;
  });
  return granted;
}

std::string Access::identity() const {
  const bool on_http = config_.server.transport == "http";
  const bool signs_in = config_.auth.enabled || !config_.server.auth_token_env.empty();
  if (!on_http || !signs_in) return on_http && config_.server.allow_unauthenticated ? "anyone" : "local";
  // As with grants, a name means one person only within one config file.
  constexpr size_t kDigestBytes = 8;
  constexpr size_t kLongestLabel = 40;
  std::string label = role_ == nullptr ? "token" : caller_name_.substr(0, kLongestLabel);
  std::ranges::replace_if(
      label, [](unsigned char c) { return std::isalnum(c) == 0; }, '-');
  return label + "-" + to_hex(sha256(resolved(config_.file).string() + '\n' + caller_name_).substr(0, kDigestBytes));
}

// The usual store serves every project and config of the user. One that a config names is that config's own.
cells::Owner Access::cell_owner() const {
  std::string key = config_.cells.store.empty() ? identity() : caller_name_;
  if (config_.cells.store.empty() && config_.server.transport != "http") key += " in " + config_.directory.string();
  return {caller_name_, key, capabilities(), limit(&Config::Role::max_sessions, 0)};
}

const Config::Security& Access::security() const {
  return role_ != nullptr && !role_->security.mode.empty() ? role_->security : config_.security;
}

std::string Access::security_section() const {
  return &security() == &config_.security ? "security" : "auth.roles." + role_name_;
}

std::string Access::sandbox_mode(const std::string& engine) const {
  const std::string mode =
      role_ != nullptr && !role_->sandbox.empty() ? role_->sandbox : config_.sandbox_of(engine).mode;
  return !mode.empty() ? mode : config_.server.transport == "http" ? "strict" : "workspace";
}

bool Access::demands_sandbox() const { return role_ != nullptr && is_word_of(role_->sandbox, "workspace strict"); }

Confinement Access::confinement(const std::string& engine) const { return confinement(engine, sandbox_mode(engine)); }

Confinement Access::confinement(const std::string& engine, const std::string& mode) const {
  const Config::Sandbox settings = config_.sandbox_of(engine);
  Confinement confinement{.off = mode == "off",
                          .home = resolved(state_folder()) / "files" / identity(),
                          .network = settings.network,
                          .memory_mb = config_.sandbox_memory_mb(settings),
                          .disk_mb = settings.disk_mb};
  const std::filesystem::path& here = config_.directory;
  if (mode == "off" || (mode == "workspace" && !is_within(resolved(home_folder()), here))) confinement.workspace = here;
  for (const std::string& path : settings.read) confinement.read.push_back(resolved(config_.path_of(path)));
  for (const std::string& path : settings.write) confinement.write.push_back(resolved(config_.path_of(path)));
  for (const std::string& name : settings.env) {
    if (!environment(name).empty()) confinement.environment.push_back(name + "=" + environment(name));
  }
  confinement.hidden = secrets_of(config_, confinement);
  confinement.launchers = config_.launchers;
  for (const Config::Words* paths : {&settings.read, &settings.write}) {
    for (const std::string& path : *paths) object_to_movable_link(config_.path_of(path), confinement);
  }
  return confinement;
}

// Whoever has kept an engine from the workspace, and has not named the capability, does not expect `compute` to read
// it.
std::string Access::mode_for_files() const {
  if (role_lists_capabilities() || config_.lines.contains("cells.capabilities")) return sandbox_mode("");
  const Config::Words modes = {sandbox_mode(""), sandbox_mode("sage"), sandbox_mode("wolfram")};
  for (const char* mode : {"strict", "workspace"}) {
    if (std::ranges::count(modes, mode) > 0) return mode;
  }
  return "off";
}

// A caller who has neither the capability nor a way to read by code must not gain the user's folders by `compute`.
// Wolfram's code does not count, since its filter refuses files.
Confinement Access::readable_files() const {
  const bool is_granted = std::ranges::count(capabilities(), "files") > 0;
  Confinement shown = is_granted ? confinement("", mode_for_files()) : confinement("sage");
  if (!is_granted && (!may_call("sage_exec") || uses_gateway())) shown = {.home = shown.home, .hidden = shown.hidden};
  for (const Config* layer : config_.layers()) {
    if (!layer->file.empty()) shown.hidden.push_back(resolved(layer->file));
  }
  return shown;
}

std::int64_t Access::limit(std::int64_t Config::Role::*own, std::int64_t usual) const {
  return role_ != nullptr && role_->*own > 0 ? role_->*own : usual;
}

mcp::ResultLimits Access::result_limits(std::string_view tool) const {
  const std::int64_t usual =
      tool.starts_with("evaluate") ? config_.kernel.max_result_size : config_.server.max_result_size;
  return {static_cast<size_t>(limit(&Config::Role::max_result_size, usual)),
          static_cast<size_t>(config_.server.max_images)};
}

double Access::longest_run(double asked) const {
  const std::int64_t most = limit(&Config::Role::hard_timeout, limit(&Config::Role::timeout, 0));
  return most > 0 ? std::min(asked, static_cast<double>(most)) : asked;
}

mcp::Caller caller_named(const Config& config, const std::string& name) {
  constexpr std::string_view kAccount = "client:";
  if (!name.starts_with(kAccount)) return {};
  return {name, config.auth.clients.at(name.substr(kAccount.size())).role};
}

}  // namespace reckon
