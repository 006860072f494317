// The authorization endpoint: GET shows the page, and POST takes its form.
#include "base/log.h"
#include "base/text.h"
#include "server/auth/authority.h"
#include "server/auth/refusal.h"
#include "server/crypto/digest.h"

namespace reckon::auth {
namespace {

using mcp::WebRequest;
using mcp::WebResponse;

// With this prefix, a neighbouring subdomain cannot plant the cookie.
std::string cookie_name(const WebRequest& request) {
  return request.base_url.starts_with("https:") ? "__Host-reckon" : "reckon";
}

std::string cookie_of(const WebRequest& request) {
  const std::string start = cookie_name(request) + "=";
  for (const std::string& cookie : split(request.header("cookie"), ';')) {
    if (cookie.starts_with(start) && cookie.size() == start.size() + 32 && from_hex(cookie.substr(start.size())))
      return cookie.substr(start.size());
  }
  return "";
}

void require_own_form(const WebRequest& request, const std::string& csrf) {
  const std::string origin = lower_case(request.header("origin"));
  const std::string site = request.header("sec-fetch-site");
  const bool own_origin =
      origin.empty() || origin == lower_case(request.base_url) || origin == "http://" + request.header("host");
  if (own_origin && (site.empty() || site == "same-origin") && !csrf.empty() && same_secret(csrf, cookie_of(request)))
    return;
  throw Refusal("access_denied",
                "The form did not come from this page, or cookies are off. Start again from your assistant.", 403);
}

void require_code_flow(net::Form& asked, const std::string& base_url) {
  if (asked["response_type"] != "code") throw Refusal("unsupported_response_type", "The response_type is code.");
  if (asked["code_challenge_method"] != "S256" || asked["code_challenge"].size() != 43) {
    throw Refusal("invalid_request", "PKCE is required, with code_challenge_method S256.");
  }
  require_own_resource(asked["resource"], base_url);
}

}  // namespace

Task<WebResponse> Authority::authorize(const WebRequest& request) {
  const bool posted = request.method == "POST";
  net::Form form = net::parse_form(request.body);
  if (posted) require_own_form(request, form["csrf"]);
  const std::string query = posted ? form["request"] : request.query;
  net::Form asked = net::parse_form(query);
  const Client client = co_await clients_.find(asked["client_id"]);
  const std::string target = asked["redirect_uri"].empty() && client.redirect_uris.size() == 1 ? client.redirect_uris[0]
                                                                                               : asked["redirect_uri"];
  // Until here nothing is redirected, since the address could be anyone's.
  if (!client.redirects_to(target))
    throw Refusal("invalid_request", "The redirect_uri is not one that this application registered.");
  // 303, since a 307 would make the browser post the password to the client.
  const auto redirect = [&](net::Form answer) {
    answer.insert({{"state", asked["state"]}, {"iss", request.base_url}});
    return WebResponse{.status = 303, .fields = fmt::format("Location: {}\r\n", net::with_query(target, answer))};
  };
  try {
    require_code_flow(asked, request.base_url);
    if (posted && form["decision"] == "deny") throw Refusal("access_denied", "The user said no.");
  } catch (const Refusal& refusal) {
    // Anyone can register a site, so nobody is sent to one without a click (RFC 9700, 4.11.2).
    if (!posted && lower_case(target).starts_with("https:")) throw;
    co_return redirect({{"error", refusal.code}, {"error_description", refusal.what()}});
  }

  SignInForm page{client, target, roles_, accounts_.has_names(), query, cookie_of(request)};
  if (page.csrf.empty()) page.csrf = to_hex(random_bytes(16));
  Accounts::Verdict verdict;
  if (accounts_.has_names()) page.name = trim(form["username"]);
  if (posted) verdict = co_await accounts_.sign_in(page.name, form["password"], request.address);
  if (verdict.account != nullptr) {
    const Grant grant{.client_id = client.id,
                      .client_name = client.name,
                      .resource = resource_of(request.base_url),
                      .redirect_uri = target,
                      .challenge = asked["code_challenge"]};
    const std::string code = co_await tokens_.new_code(grant, *verdict.account);
    log_line(fmt::format("{} signed in from {}", verdict.account->caller().name, request.address));
    co_return redirect({{"code", code}});
  }
  if (posted)
    page.problem = verdict.retry_after > 0 ? fmt::format("Too many attempts. Try again in {} s.", verdict.retry_after)
                                           : "The name or password is wrong.";
  WebResponse response = sign_in_page(request.base_url, page);
  if (posted) response.status = verdict.retry_after > 0 ? 429 : 403;
  response.fields += fmt::format("Set-Cookie: {}={}; Path=/; HttpOnly; SameSite=Lax{}\r\n", cookie_name(request),
                                 page.csrf, request.base_url.starts_with("https:") ? "; Secure" : "");
  co_return response;
}

}  // namespace reckon::auth
