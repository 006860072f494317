// The life of a grant: its code, its access and refresh tokens, and its end. Refusals are thrown.
#pragma once

#include "server/auth/accounts.h"
#include "server/auth/grants.h"
#include "server/net/url.h"

namespace reckon::auth {

std::string resource_of(const std::string& base_url);
// RFC 8707. It may be absent, and may name the server with or without /mcp or a last slash.
void require_own_resource(const std::string& asked, const std::string& base_url);

class Tokens {
 public:
  Tokens(Grants& grants, const Accounts& accounts, std::string config_file);

  Task<> end_stale_grants();  // Those of accounts that are gone, or whose password has changed.
  Task<std::string> new_code(Grant grant, const Account& account);
  Task<json::object> exchange(net::Form form, std::string client_id, std::string base_url);
  Task<> revoke(std::string token, std::string client_id);
  const Account* holder_of(std::string_view access_token,
                           const std::string& base_url);  // Null unless it is valid here.

 private:
  const Account* account_of(const Grant& grant) const;

  Grants& grants_;
  const Accounts& accounts_;
  std::string config_file_;
};

}  // namespace reckon::auth
