#include "server/auth/authority.h"

#include "base/log.h"
#include "base/text.h"
#include "server/auth/refusal.h"

namespace reckon::auth {
namespace {

using mcp::WebRequest;
using mcp::WebResponse;

WebResponse json_response(unsigned status, const json::object& body, const std::string& fields = "") {
  return {.status = status, .body = to_json(body), .fields = fields + std::string(mcp::kCorsFields)};
}

WebResponse error_response(const Refusal& refusal, const std::string& fields = "") {
  return json_response(refusal.status, {{"error", refusal.code}, {"error_description", refusal.what()}}, fields);
}

bool is_document(const std::string& path, std::string_view name) {
  return is_word_of(
      path,
      fmt::format("/.well-known/{0} /.well-known/{0}/ /.well-known/{0}/mcp /.well-known/{0}/mcp/ /mcp/.well-known/{0}",
                  name));
}

json::object resource_metadata(const std::string& base) {
  return {{"resource", resource_of(base)},
          {"resource_name", "Reckon"},
          {"authorization_servers", json::array(1, json::value(base))},
          {"bearer_methods_supported", json::array(1, "header")}};
}

json::object server_metadata(const std::string& base) {
  const json::array methods{"none", "client_secret_post", "client_secret_basic"};
  return {{"issuer", base},
          {"authorization_endpoint", base + "/oauth/authorize"},
          {"token_endpoint", base + "/oauth/token"},
          {"registration_endpoint", base + "/oauth/register"},
          {"revocation_endpoint", base + "/oauth/revoke"},
          {"response_types_supported", json::array(1, "code")},
          {"response_modes_supported", json::array(1, "query")},
          {"grant_types_supported", json::array{"authorization_code", "refresh_token"}},
          {"code_challenge_methods_supported", json::array(1, "S256")},
          {"token_endpoint_auth_methods_supported", methods},
          {"revocation_endpoint_auth_methods_supported", methods},
          {"client_id_metadata_document_supported", true},
          {"authorization_response_iss_parameter_supported", true}};
}

}  // namespace

Authority::Authority(Accounts accounts, const std::string& config_file, RoleSummaries roles)
    : accounts_(std::move(accounts)), roles_(std::move(roles)), tokens_(grants_, accounts_, config_file) {}

Task<std::variant<mcp::Caller, WebResponse>> Authority::admit(WebRequest request) {
  const std::string header = request.header("authorization");
  const std::string bearer(lower_case(header.substr(0, 7)) == "bearer " ? trim(std::string_view(header).substr(7))
                                                                        : "");
  Accounts::Verdict verdict;
  if (bearer.starts_with("reckon_access_")) {
    verdict.account = tokens_.holder_of(bearer, request.base_url);
  } else if (!bearer.empty()) {
    verdict = co_await accounts_.admit(bearer, request.address);
  }
  if (verdict.account != nullptr) co_return verdict.account->caller();
  if (verdict.retry_after > 0) {
    co_return error_response(Refusal("temporarily_unavailable", "Too many attempts. Wait, and try again.", 429),
                             fmt::format("Retry-After: {}\r\n", verdict.retry_after));
  }
  co_return error_response(
      Refusal("invalid_token",
              bearer.empty() ? "Sign in, and send the token as Authorization: Bearer."
                             : "The token is wrong, expired or revoked.",
              401),
      fmt::format("WWW-Authenticate: Bearer {}resource_metadata=\"{}/.well-known/oauth-protected-resource/mcp\"\r\n",
                  bearer.empty() ? "" : "error=\"invalid_token\", ", request.base_url));
}

Task<WebResponse> Authority::answer_json(const WebRequest& request) {
  const std::string& path = request.path;
  if (is_document(path, "oauth-protected-resource")) co_return json_response(200, resource_metadata(request.base_url));
  if (is_document(path, "oauth-authorization-server")) co_return json_response(200, server_metadata(request.base_url));
  if (!is_word_of(path, "/oauth/register /oauth/token /oauth/revoke"))
    throw Refusal("not_found", "The endpoint is /mcp.", 404);
  if (request.method != "POST")
    co_return error_response(Refusal("invalid_request", "Use POST.", 405), "Allow: POST\r\n");
  json::object reply;
  if (path == "/oauth/register") {
    reply = co_await clients_.enrol(request);
    co_return json_response(201, reply);
  }
  net::Form form = net::parse_form(request.body);
  const std::string client = clients_.identify(request, form);
  if (path == "/oauth/token") reply = co_await tokens_.exchange(form, client, request.base_url);
  if (path == "/oauth/revoke") co_await tokens_.revoke(form["token"], client);
  co_return json_response(200, reply);
}

Task<WebResponse> Authority::respond(WebRequest request) {
  const bool is_page = request.path == "/oauth/authorize";
  std::optional<Refusal> refusal;
  try {
    if (is_page) co_return co_await authorize(request);
    co_return co_await answer_json(request);
  } catch (const Refusal& thrown) {
    refusal = thrown;
  } catch (const Failure& failure) {
    const bool ours = failure.fault() != Fault::bad_input;
    if (ours) log_line(failure.what());
    refusal = ours ? Refusal("server_error", "The server failed; its log says why.", 500)
                   : Refusal("invalid_request", failure.what());
  }
  if (is_page) co_return error_page(request.base_url, refusal->status, refusal->what());
  co_return error_response(*refusal, refusal->status == 401 ? "WWW-Authenticate: Basic realm=\"reckon\"\r\n" : "");
}

}  // namespace reckon::auth
