#include "cli/exposure.h"

#include "base/text.h"
#include "server/mcp/loopback.h"
#include "server/tools/access.h"

namespace reckon::cli {
namespace {

std::string summary_of(const Config& config, const mcp::Caller& caller, const mcp::Server& server) {
  const Access access(config, caller);
  const auto may = [&](std::string_view prefix) {
    return std::ranges::any_of(server.tools, [&](const mcp::Tool& tool) {
      return tool.name.starts_with(prefix) && access.may_call(tool.name) && (!tool.is_listed || tool.is_listed(caller));
    });
  };
  const auto where = [&access](const std::string& engine) {
    const Confinement confinement = access.confinement(engine);
    if (confinement.off) return std::string("with no sandbox, as the server's own user");
    return fmt::format("in a sandbox with {} and {} network",
                       confinement.workspace.empty() ? "a private folder" : "the server's working folder",
                       confinement.network ? "the" : "no");
  };
  std::vector<std::string> parts;
  if (may("compute")) parts.emplace_back("Calculate and plot.");
  if (may("session_")) parts.emplace_back("Keep sessions of cells.");
  const Config::Words capabilities = access.capabilities();
  const bool by_cells = may("session_") && std::ranges::count(capabilities, "code") > 0;
  if (may("sage_"))
    parts.push_back(fmt::format("Run SageMath code{} {}.", by_cells ? ", in cells too," : "", where("sage")));
  if (may("evaluate"))
    parts.push_back(
        fmt::format("Run {}Wolfram code {}.", access.security().mode == "none" ? "unfiltered " : "", where("wolfram")));
  return parts.empty() ? "Nothing." : join(parts, " ");
}

}  // namespace

std::string public_origin(const Config& config) {
  if (config.tls.enabled && config.tls.domain.empty()) config.refuse("tls.enabled", "[tls] needs a domain.");
  const bool is_given = !config.server.public_url.empty();
  if (!is_given && !config.tls.enabled) return "";
  const auto url = net::parse_url(is_given ? config.server.public_url : "https://" + config.tls.domain);
  if (!url || !url->is_web() || url->has_user || !url->query.empty() ||
      !(url->path.empty() || is_word_of(url->path, "/ /mcp /mcp/"))) {
    config.refuse(is_given ? "server.public_url" : "tls.domain",
                  is_given ? "public_url has no path, as in https://math.example.org."
                           : "the domain is a bare name, as in math.example.org.");
  }
  return url->origin();
}

mcp::HttpOptions http_options(const Config& config, bool authenticated) {
  mcp::HttpOptions options{.host = config.server.host,
                           .port = static_cast<std::uint16_t>(config.server.port),
                           .public_origin = public_origin(config)};
  if (authenticated || config.server.allow_unauthenticated) return options;
  if (!options.public_origin.empty() || !mcp::is_loopback_host(options.host)) {
    fail(Fault::denied,
         "Refusing to listen for {}: callers are not authenticated. Set up [auth] or [server] auth_token_env, or pass "
         "--allow-unauthenticated.",
         options.public_origin.empty() ? options.host : options.public_origin);
  }
  options.only_own_user = true;
  return options;
}

auth::RoleSummaries role_summaries(const Config& config, const mcp::Server& server) {
  auth::RoleSummaries summaries;
  for (const auto& entry : config.auth.roles) {
    const std::string& role = entry.first;
    const bool in_use =
        std::ranges::any_of(config.auth.clients, [&role](const auto& client) { return client.second.role == role; });
    if (config.auth.enabled && in_use)
      summaries.emplace_back(fmt::format("With the role {}, it may", role), summary_of(config, {"", role}, server));
  }
  if (!config.auth.enabled) summaries.emplace_back("With the server's token, it may", summary_of(config, {}, server));
  return summaries;
}

}  // namespace reckon::cli
