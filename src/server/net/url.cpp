#include "server/net/url.h"

#include <arpa/inet.h>

#include <array>
#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include "base/failure.h"
#include "base/text.h"

namespace reckon::net {
namespace {

namespace urls = boost::urls;
using Address = std::array<unsigned char, 16>;

// From IANA's registries of special-purpose addresses, with multicast and the reserved block.
constexpr std::string_view kSpecial4 =
    "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 "
    "192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3";
constexpr std::string_view kSpecial6 = "2001::/23 2001:db8::/32 2002::/16 3fff::/20";

bool is_in(int family, const Address& address, std::string_view blocks) {
  return std::ranges::any_of(split(blocks, ' '), [&](const std::string& block) {
    Address base{};
    inet_pton(family, block.substr(0, block.find('/')).c_str(), base.data());
    for (int bit = std::stoi(block.substr(block.find('/') + 1)); bit-- > 0;) {
      if (((address.at(bit / 8) ^ base.at(bit / 8)) & (0x80U >> bit % 8)) != 0) return false;
    }
    return true;
  });
}

}  // namespace

std::optional<Url> parse_url(std::string_view text) {
  const auto parsed = urls::parse_uri(text);
  if (!parsed) return std::nullopt;
  const auto copy = [](const auto& part) { return std::string(part.data(), part.size()); };
  Url url{.scheme = lower_case(copy(parsed->scheme())),
          .host = lower_case(copy(parsed->encoded_host_address())),
          .port = copy(parsed->port()),
          .authority = lower_case(copy(parsed->encoded_host())),
          .path = copy(parsed->encoded_path()),
          .query = copy(parsed->encoded_query()),
          .has_user = parsed->has_userinfo(),
          .has_fragment = parsed->has_fragment()};
  const char* usual = url.scheme == "https" ? "443" : "80";
  if (url.port.empty()) url.port = usual;
  if (url.port != usual) url.authority += ":" + url.port;
  return url;
}

std::string form_decoded(std::string_view text) {
  const auto encoded = urls::make_pct_string_view(text);
  if (!encoded) fail(Fault::bad_input, "A % escape is malformed.");
  urls::encoding_opts options;
  options.space_as_plus = true;
  return encoded->decode(options);
}

Form parse_form(std::string_view text) {
  Form form;
  for (const std::string& pair : split(text, '&')) {
    const size_t mark = pair.find('=');
    if (mark == std::string::npos || mark + 1 == pair.size()) continue;
    const std::string value = form_decoded(pair.substr(mark + 1));
    const auto [entry, is_new] = form.emplace(form_decoded(pair.substr(0, mark)), value);
    if (!is_new && entry->first != "resource") fail(Fault::bad_input, "A parameter is repeated.");
    if (!is_new) entry->second += " " + value;
  }
  return form;
}

std::string with_query(std::string url, const Form& parameters) {
  for (const auto& [name, value] : parameters) {
    if (value.empty()) continue;
    url += fmt::format("{}{}={}", url.find('?') == std::string::npos ? '?' : '&', name,
                       urls::encode(value, urls::unreserved_chars));
  }
  return url;
}

bool is_public_address(const std::string& address) {
  Address bytes{};
  if (inet_pton(AF_INET, address.c_str(), bytes.data()) == 1) return !is_in(AF_INET, bytes, kSpecial4);
  return inet_pton(AF_INET6, address.c_str(), bytes.data()) == 1 && is_in(AF_INET6, bytes, "2000::/3") &&
         !is_in(AF_INET6, bytes, kSpecial6);
}

}  // namespace reckon::net
