#include "server/auth/tokens.h"

#include "base/base64.h"
#include "base/log.h"
#include "base/text.h"
#include "server/auth/refusal.h"
#include "server/crypto/digest.h"

namespace reckon::auth {
namespace {

constexpr std::int64_t kCodeLife = 300;
constexpr std::int64_t kAccessLife = 3600;
constexpr std::int64_t kRefreshLife = std::int64_t{90} * 86400;
constexpr std::int64_t kGrace = 120;  // Clients refresh in parallel.

std::string fingerprint_of(const std::string& grant_id, const Account& account) {
  return to_hex(sha256(grant_id + account.secret));
}

bool verifies(const std::string& verifier, const std::string& challenge) {
  std::string encoded = to_base64(sha256(verifier));
  std::erase(encoded, '=');
  std::ranges::replace(encoded, '+', '-');
  std::ranges::replace(encoded, '/', '_');
  return verifier.size() >= 43 && verifier.size() <= 128 && same_secret(encoded, challenge);
}

}  // namespace

std::string resource_of(const std::string& base_url) { return base_url + "/mcp"; }

void require_own_resource(const std::string& asked, const std::string& base_url) {
  for (const std::string& resource : split(asked, ' ')) {
    const auto url = net::parse_url(resource);
    const bool own = url && url->origin() == net::parse_url(base_url).value_or(net::Url()).origin() &&
                     !url->has_fragment && (url->path.empty() || is_word_of(url->path, "/ /mcp /mcp/"));
    if (!own) throw Refusal("invalid_target", "The resource is not this server.");
  }
}

Tokens::Tokens(Grants& grants, const Accounts& accounts, std::string config_file)
    : grants_(grants), accounts_(accounts), config_file_(std::move(config_file)) {}

const Account* Tokens::account_of(const Grant& grant) const {
  const Account* account = accounts_.find(grant.account);
  return account != nullptr && fingerprint_of(grant.id, *account) == grant.fingerprint ? account : nullptr;
}

Task<> Tokens::end_stale_grants() {
  const std::function<void()> sweep = [this] {
    grants_.forget_expired();
    for (const Grant& grant : grants_.all()) {
      if (grant.config == config_file_ && account_of(grant) == nullptr) grants_.revoke(grant.id);
    }
  };
  co_await grants_.write(sweep);
}

Task<std::string> Tokens::new_code(Grant grant, const Account& account) {
  grant.id = to_hex(random_bytes(6));
  grant.config = config_file_;
  grant.account = account.name;
  grant.fingerprint = fingerprint_of(grant.id, account);
  std::string code;
  const std::function<void()> record = [&] {
    grants_.forget_expired();
    grants_.add(grant);
    code = grants_.issue(grant, "code", kCodeLife);
  };
  co_await grants_.write(record);
  co_return code;
}

Task<json::object> Tokens::exchange(net::Form form, std::string client_id, std::string base_url) {
  const bool by_code = form["grant_type"] == "authorization_code";
  if (!by_code && form["grant_type"] != "refresh_token") {
    throw Refusal(form["grant_type"].empty() ? "invalid_request" : "unsupported_grant_type",
                  "The grant_type is authorization_code or refresh_token.");
  }
  const std::string given = form[by_code ? "code" : "refresh_token"];
  if (given.empty()) throw Refusal("invalid_request", "The code or refresh_token is missing.");
  require_own_resource(form["resource"], base_url);
  json::object reply;
  // A refusal is thrown only afterwards, since the end of a grant must be kept.
  const std::function<void()> redeem = [&] {
    const std::optional<Token> token = grants_.find(given);
    if (!token || token->kind != (by_code ? "code" : "refresh") || token->expires < now()) return;
    const Grant& grant = token->grant;
    if (grant.client_id != client_id || grant.resource != resource_of(base_url) || account_of(grant) == nullptr) return;
    const std::string& redirect = form["redirect_uri"];
    if (by_code &&
        (!verifies(form["code_verifier"], grant.challenge) || (!redirect.empty() && redirect != grant.redirect_uri)))
      return;
    if (token->used != 0 && (by_code || now() - token->used > kGrace)) {
      log_line(fmt::format("grant {} is revoked, because its {} token was used again", grant.id, token->kind));
      grants_.revoke(grant.id);
      return;
    }
    grants_.mark_used(given);
    reply = {{"access_token", grants_.issue(grant, "access", kAccessLife)},
             {"token_type", "Bearer"},
             {"expires_in", kAccessLife},
             {"refresh_token", grants_.issue(grant, "refresh", kRefreshLife)}};
    grants_.forget_expired();
  };
  co_await grants_.write(redeem);
  if (reply.empty())
    throw Refusal("invalid_grant", "The code or token is wrong, expired, used or revoked. Sign in again.");
  co_return reply;
}

Task<> Tokens::revoke(std::string token, std::string client_id) {
  if (token.empty()) throw Refusal("invalid_request", "The token is missing.");
  const std::function<void()> end = [&] {
    const std::optional<Token> found = grants_.find(token);
    if (found && found->grant.client_id != client_id)
      throw Refusal("invalid_grant", "The token belongs to another client.");
    if (found) grants_.revoke(found->grant.id);
  };
  co_await grants_.write(end);
}

const Account* Tokens::holder_of(std::string_view access_token, const std::string& base_url) {
  const std::optional<Token> token = grants_.find(access_token);
  const bool valid =
      token && token->kind == "access" && token->expires >= now() && token->grant.resource == resource_of(base_url);
  return valid ? account_of(token->grant) : nullptr;
}

}  // namespace reckon::auth
