// What users have allowed, and the clients that have registered. It holds hashes of tokens, and never a token.
#pragma once

#include "base/json.h"
#include "server/storage/database.h"

namespace reckon::auth {

std::int64_t now();  // In seconds since 1970.
std::string new_secret(std::string_view prefix);

struct Grant {
  std::string id;
  std::string config;  // The file of the server that made it.
  std::string account;
  std::string fingerprint;  // Of the account's password, so that changing that ends the grant.
  std::string client_id;
  std::string client_name;
  std::string resource;
  std::string redirect_uri;  // These two are for the code.
  std::string challenge;
  std::int64_t created = 0;
};

struct Token {
  Grant grant;
  std::string kind;  // code, access or refresh.
  std::int64_t expires = 0;
  std::int64_t used = 0;  // When it was first exchanged.
};

// Changes go inside write().
class Grants : public Database {
 public:
  Grants();  // In the state folder.

  void add(const Grant& grant);
  bool revoke(const std::string& grant_id);
  std::vector<Grant> all();

  std::string issue(const Grant& grant, std::string_view kind, std::int64_t life);
  std::optional<Token> find(std::string_view token);
  void mark_used(
      std::string_view token);  // With its siblings from parallel refreshes, so that only one chain lives on.
  void forget_expired();

  // Those with no grant are dropped after 30 days, and beyond the newest 100 of one address or 10,000 in all.
  void register_client(const std::string& id, const json::object& metadata, const std::string& address);
  std::optional<json::object> find_client(const std::string& id);
};

}  // namespace reckon::auth
