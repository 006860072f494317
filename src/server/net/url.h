#pragma once

#include <map>
#include <optional>
#include <string>

namespace reckon::net {

struct Url {
  std::string scheme;     // In lower case, as the host is.
  std::string host;       // With no brackets.
  std::string port;       // The scheme's own if none is written.
  std::string authority;  // With no port if it is the scheme's own.
  std::string path;
  std::string query;
  bool has_user = false;
  bool has_fragment = false;

  bool is_web() const { return (scheme == "http" || scheme == "https") && !host.empty(); }
  std::string origin() const { return scheme + "://" + authority; }
};

std::optional<Url> parse_url(std::string_view text);  // An absolute one.

using Form = std::map<std::string, std::string>;
std::string form_decoded(std::string_view text);
// Drops empty values. A repeated name fails with bad_input, but for `resource`, whose values are joined by spaces.
Form parse_form(std::string_view text);
std::string with_query(std::string url, const Form& parameters);  // Leaves out empty values.

bool is_public_address(const std::string& address);  // Routed on the internet, and not special in any way.

}  // namespace reckon::net
