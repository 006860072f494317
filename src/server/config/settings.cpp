#include "server/config/settings.h"

#include "base/text.h"
#include "platform/machine.h"

namespace reckon {
namespace {

using Settings = std::vector<Setting>;

void add(Settings& all, const std::string& section, Settings more) {
  for (Setting& setting : more) setting.section = section;
  all.insert(all.end(), more.begin(), more.end());
}

Setting marked(IfFound if_found, Setting setting) {
  setting.if_found = if_found;
  return setting;
}

Setting limit(const char* key, std::int64_t& target, const char* comment, std::int64_t least = 0) {
  return {.key = key, .target = &target, .comment = comment, .if_found = IfFound::lowers, .least = least};
}

Setting positive(const char* key, std::int64_t& target, const char* comment) { return limit(key, target, comment, 1); }

Setting with_default(std::int64_t zero_means, Setting setting) {
  setting.zero_means = zero_means;
  return setting;
}

Settings narrowing(Settings settings) {
  for (Setting& setting : settings) setting.if_found = IfFound::narrows;
  return settings;
}

Setting sandbox_mode(const char* key, std::string& mode) {
  return {"",
          key,
          &mode,
          R"("workspace", "strict" or "off". Empty means workspace on stdio, and strict on HTTP.)",
          {"", "workspace", "strict", "off"}};
}

Settings sandbox_settings(Config::Sandbox& s) {
  return narrowing({sandbox_mode("mode", s.mode),
                    {"", "read", &s.read, "More paths that code may read."},
                    {"", "write", &s.write, "More paths that code may write."},
                    {"", "env", &s.env, "The names of the server's environment variables that code gets."},
                    {"", "network", &s.network, "Whether code may use the network."},
                    {"", "memory_mb", &s.memory_mb,
                     "For one caller's Sage, or one Wolfram kernel. 0 means two thirds of the budget."},
                    positive("disk_mb", s.disk_mb, "For one caller's private folder.")});
}

Settings symbol_lists(Config::Security& s) {
  const Config::Words groups = split(std::string(kDangerousGroups) + " " + std::string(kSafeGroups), ' ');
  return {{"", "deny_groups", &s.deny_groups, "For a blacklist. Empty means the seven dangerous groups.", groups},
          {"", "allow_groups", &s.allow_groups, "For a whitelist. Empty means the 22 safe groups.", groups},
          {"", "extra_blocked", &s.extra_blocked, "Symbols to refuse in either mode."},
          {"", "extra_allowed", &s.extra_allowed, "Symbols to allow in either mode."}};
}

Settings server_settings(Config::Server& s) {
  return {{"", "transport", &s.transport, R"("stdio" or "http".)", {"stdio", "http"}},
          {"", "host", &s.host, "The address for HTTP. Any but loopback needs authentication."},
          {.key = "port", .target = &s.port, .comment = "The port for HTTP.", .most = 65535},
          {"", "public_url", &s.public_url, "Where clients reach a proxy or tunnel, as https://math.example.org."},
          {"", "auth_token_env", &s.auth_token_env, "The name of a variable that holds one bearer token."},
          marked(IfFound::taken,
                 {"", "detach_after", &s.detach_after, "Seconds until a running call becomes a job; 0 means never."}),
          limit("max_result_size", s.max_result_size, "Longer results are cut. In bytes; 0 means no limit."),
          limit("max_images", s.max_images, "Images in one result; 0 means no limit."),
          with_default(memory_budget_mb(0),
                       limit("memory_mb", s.memory_mb,
                             "For the server and all its children. 0 means three quarters of the machine's."))};
}

Settings kernel_settings(Config::Kernel& k) {
  return {
      {"", "mathkernel", &k.mathkernel, "The Wolfram kernel, Mathics3 or Woxi. Empty means the first that is found."},
      limit("timeout", k.timeout, "Seconds until a call is aborted in the kernel; 0 means never."),
      limit("hard_timeout", k.hard_timeout, "Seconds until the kernel is killed; 0 means never."),
      limit("max_result_size", k.max_result_size, "In bytes; 0 means no limit."),
      {"",
       "default_format",
       &k.default_format,
       "The form of results.",
       {"TeXForm", "OutputForm", "InputForm", "StandardForm", "TraditionalForm"},
       IfFound::taken},
      with_default(kUsualPoolSize, limit("pool_size", k.pool_size,
                                         "Kernels at most; 0 means up to 4, within the cores and the licence.")),
      with_default(0, limit("pool_min_idle", k.pool_min_idle, "Idle kernels to keep, once one has been used.")),
      limit("max_requests_per_worker", k.max_requests_per_worker, "Calls until a kernel is replaced; 0 means never."),
      limit("idle_timeout", k.idle_timeout, "Seconds until a spare kernel ends; 0 means never."),
      limit("session_timeout", k.session_timeout, "Seconds until an idle session ends; 0 means never.")};
}

void add_auth(Settings& all, Config::Auth& auth) {
  add(all, "auth", {{"", "enabled", &auth.enabled, "Whether HTTP callers sign in as one of [auth.clients]."}});
  for (auto& [name, role] : auth.roles) {
    const std::string section = "auth.roles." + name;
    add(all, section,
        {{"", "tools", &role.tools},
         {"", "security", &role.security.mode, "", {"", "none", "blacklist", "whitelist"}},
         {"", "timeout", &role.timeout},
         {"", "hard_timeout", &role.hard_timeout},
         {"", "max_result_size", &role.max_result_size},
         {"", "capabilities", &role.capabilities},
         sandbox_mode("sandbox", role.sandbox),
         {"", "max_sessions", &role.max_sessions}});
    add(all, section, symbol_lists(role.security));
  }
  for (auto& [name, client] : auth.clients) {
    add(all, "auth.clients." + name, {{"", "role", &client.role}, {"", "password_hash", &client.password_hash}});
  }
}

}  // namespace

std::vector<Setting> settings_of(Config& c) {
  Settings all;
  add(all, "server", server_settings(c.server));
  add(all, "tools", narrowing({{"", "enabled", &c.enabled_tools, "The tools on offer. * stands for any text."}}));
  add(all, "cells",
      {positive("max_sessions", c.cells.limits.max_sessions, "Sessions of cells for each caller."),
       positive("max_cells", c.cells.limits.max_cells, "Cells in one session."),
       positive("eval_budget_ms", c.cells.limits.eval_budget_ms, "Milliseconds of recomputation in one call."),
       positive("max_payload_bytes", c.cells.limits.max_payload_bytes, "The size of one value or definition."),
       marked(
           IfFound::narrows,
           {"", "capabilities", &c.cells.capabilities,
            "What a caller may grant to a session. Left out, \"code\" where it may run code, and \"files\" on stdio."}),
       {"", "store", &c.cells.store,
        R"(A SQLite file for sessions, or ":memory:". Empty means one in the state folder.)"}});
  add(all, "sage",
      {{"", "command", &c.sage.command, "SageMath's launcher. Empty means the first that is found."},
       positive("max_sessions", c.sage.max_sessions, "Sage sessions for each caller."),
       limit("idle_timeout", c.sage.idle_timeout, "Seconds until an idle session ends; 0 means never."),
       marked(IfFound::taken, {"", "fork", &c.sage.fork,
                               "False runs Sage's stock kernel, which starts slowly and has no checkpoints."})});
  for (size_t i = 0; i < c.sage.gateways.size(); ++i) {
    Config::Gateway& gateway = c.sage.gateways[i];
    add(all, "sage.gateways." + std::to_string(i),
        {{"", "url", &gateway.url}, {"", "token_env", &gateway.token_env}, {"", "kernel_name", &gateway.kernel_name}});
  }
  add(all, "sandbox", sandbox_settings(c.sandbox));
  for (auto& [engine, sandbox] : c.engine_sandboxes) add(all, "sandbox." + engine, sandbox_settings(sandbox));
  add(all, "kernel", kernel_settings(c.kernel));
  add(all, "security",
      narrowing({{"", "mode", &c.security.mode, "How Wolfram symbols are filtered.", {"blacklist", "whitelist"}}}));
  add(all, "security", narrowing(symbol_lists(c.security)));
  add(all, "tls",
      {{"", "enabled", &c.tls.enabled, "Whether Caddy serves HTTPS in front; see reckon caddyfile."},
       {"", "domain", &c.tls.domain, "Its domain."},
       {"",
        "dns_provider",
        &c.tls.dns_provider,
        "For a DNS challenge. Empty means HTTP-01.",
        {"", "alidns", "cloudflare", "dnspod", "godaddy", "namecheap"}}});
  add_auth(all, c.auth);
  return all;
}

}  // namespace reckon
