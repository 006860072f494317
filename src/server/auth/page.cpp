#include "server/auth/page.h"

#include "base/embedded.h"
#include "base/text.h"
#include "server/mcp/loopback.h"

namespace reckon::auth {
namespace {

// There is no form-action: it would block the redirect after consent. Without a referrer a post has no Origin.
constexpr const char* kFields =
    "Content-Security-Policy: default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; frame-ancestors "
    "'none'\r\n"
    "X-Frame-Options: DENY\r\nX-Content-Type-Options: nosniff\r\nReferrer-Policy: same-origin\r\n";

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : text) {
    html += std::string_view("&<>\"'").find(c) == std::string_view::npos ? std::string(1, c)
                                                                         : fmt::format("&#{};", static_cast<int>(c));
  }
  return html;
}

mcp::WebResponse page(const std::string& base_url, unsigned status, const std::string& content) {
  std::string html(embedded_files().at("server/auth/page.html"));
  html.replace(html.find("{{content}}"), 11, content);
  html.replace(html.find("{{server}}"), 10, escaped(base_url.substr(base_url.find("//") + 2)));
  return {status, html, "text/html; charset=utf-8", kFields};
}

std::string destination(const std::string& redirect_uri) {
  const net::Url url = net::parse_url(redirect_uri).value_or(net::Url());
  const bool local = !url.is_web() || mcp::is_loopback_host(url.host);
  return fmt::format("<b>{}</b>{}<br><small>{}</small>", escaped(url.is_web() ? url.authority : url.scheme + ":"),
                     local ? ", a program on this device" : "", escaped(redirect_uri));
}

}  // namespace

mcp::WebResponse sign_in_page(const std::string& base_url, const SignInForm& form) {
  const auto publisher = net::parse_url(form.client.id);
  std::string facts =
      fmt::format("<dt>Who is asking</dt><dd>{}</dd><dt>Access goes to</dt><dd>{}</dd>",
                  publisher ? fmt::format("An application published by <b>{}</b>", escaped(publisher->authority))
                            : "An application that chose this name itself",
                  destination(form.redirect_uri));
  for (const auto& [heading, summary] : form.roles)
    facts += fmt::format("<dt>{}</dt><dd>{}</dd>", escaped(heading), escaped(summary));
  const std::string name_field = fmt::format(
      R"(<label for="username">Client name</label><input id="username" name="username" value="{}" autocomplete="username" )"
      R"(autocapitalize="none" spellcheck="false">)",
      escaped(form.name));
  return page(
      base_url, 200,
      fmt::format(
          R"(<h1>Let <bdi>{}</bdi> use this server?</h1><dl>{}</dl><form method="post" action="/oauth/authorize">)"
          R"(<input type="hidden" name="request" value="{}"><input type="hidden" name="csrf" value="{}">{}{})"
          R"(<label for="password">Password</label>)"
          R"(<input id="password" name="password" type="password" autocomplete="current-password" required>)"
          R"(<button name="decision" value="allow">Sign in and allow</button>)"
          R"(<button name="decision" value="deny" formnovalidate>Deny</button></form>)",
          escaped(form.client.name.empty() ? "an unnamed application" : form.client.name), facts, escaped(form.query),
          escaped(form.csrf),
          form.problem.empty() ? "" : fmt::format(R"(<p role="alert">{}</p>)", escaped(form.problem)),
          form.asks_name ? name_field : ""));
}

mcp::WebResponse error_page(const std::string& base_url, unsigned status, std::string_view problem) {
  return page(base_url, status,
              fmt::format(R"(<h1>Signing in cannot go on</h1><p role="alert">{}</p>)", escaped(problem)));
}

}  // namespace reckon::auth
