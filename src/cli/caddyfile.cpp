#include "base/files.h"
#include "cli/commands.h"
#include "cli/exposure.h"
#include "server/mcp/loopback.h"

namespace reckon::cli {
namespace {

constexpr std::string_view kHeading =
    "# Written by `reckon caddyfile`, which replaces a file that starts with this line.\n";

// As each plugin of github.com/caddy-dns reads them.
std::string dns_arguments(const std::string& provider) {
  static const std::map<std::string, std::string> arguments = {
      {"alidns",
       "{\n\t\t\taccess_key_id {env.ALIDNS_ACCESS_KEY_ID}\n\t\t\taccess_key_secret "
       "{env.ALIDNS_ACCESS_KEY_SECRET}\n\t\t}"},
      {"cloudflare", "{env.CLOUDFLARE_API_TOKEN}"},
      {"dnspod", "{env.DNSPOD_API_TOKEN}"},
      {"godaddy", "{\n\t\t\tapi_token {env.GODADDY_API_KEY}:{env.GODADDY_API_SECRET}\n\t\t}"},
      {"namecheap", "{\n\t\t\tapi_key {env.NAMECHEAP_API_KEY}\n\t\t\tuser {env.NAMECHEAP_API_USER}\n\t\t}"}};
  return arguments.at(provider);
}

}  // namespace

int caddyfile(Config config) {
  if (config.tls.domain.empty()) fail(Fault::bad_input, "Set [tls] enabled = true and domain in the config first.");
  if (!config.tls.enabled)
    config.refuse("tls.domain", "set enabled = true under [tls] too, so that the server knows its address.");
  config.server.public_url.clear();
  const std::string site = public_origin(config).substr(8);
  const std::string& provider = config.tls.dns_provider;
  std::string host = config.server.host == "0.0.0.0" || config.server.host == "::" ? "127.0.0.1" : config.server.host;
  if (host.find(':') != std::string::npos && !host.starts_with('[')) host = "[" + host + "]";
  if (!mcp::is_loopback_authority(host))
    config.refuse("server.host",
                  "behind Caddy the host is 127.0.0.1, since only a proxy on loopback is believed about its clients.");
  const std::filesystem::path path = std::filesystem::absolute("Caddyfile");
  if (is_there(path) && !read_text_file(path, size_t{1} << 20U).starts_with(kHeading)) {
    fail(Fault::denied, "{} exists already, and was left as it is. Move it away first.", path.string());
  }
  replace_file(
      path,
      fmt::format(
          "{}{} {{\n{}\treverse_proxy {}:{} {{\n\t\tflush_interval -1\n\t}}\n}}\n", kHeading, site,
          provider.empty() ? "" : fmt::format("\ttls {{\n\t\tdns {} {}\n\t}}\n", provider, dns_arguments(provider)),
          host, config.server.port));
  std::filesystem::permissions(path, std::filesystem::perms(0644));
  fmt::print("Wrote {}\n{}\n", path.string(),
             provider.empty() ? "Ports 80 and 443 must reach this machine. Then: caddy run"
                              : fmt::format("Build Caddy with: xcaddy build --with github.com/caddy-dns/{}\nSet the "
                                            "variables that the file names. Then: caddy run",
                                            provider));
  return 0;
}

}  // namespace reckon::cli
