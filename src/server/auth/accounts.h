// Who may sign in, and the checking of their passwords.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "server/config/config.h"
#include "server/mcp/server.h"

namespace reckon::auth {

std::string hash_password(std::string_view password);  // scrypt:<salt hex>:<hash hex>

struct Account {
  std::string name;  // Empty for the holder of [server] auth_token_env.
  std::string role;
  std::string secret;  // A password's hash, or that token.

  mcp::Caller caller() const { return name.empty() ? mcp::Caller() : mcp::Caller{"client:" + name, role}; }
};

class Accounts {
 public:
  explicit Accounts(const Config& config);  // Fails with bad_input, and the line, if [auth] is incomplete.

  bool empty() const { return accounts_.empty(); }
  bool has_names() const { return accounts_.size() > accounts_.count(""); }
  const Account* find(const std::string& name) const;

  struct Verdict {
    const Account* account = nullptr;
    long retry_after = 0;  // Seconds, if the password was not even tried.
  };
  // Failures slow down only the address that they came from, and each attempt waits at most a minute.
  Task<Verdict> sign_in(std::string name, std::string password, std::string address, bool by_bearer = false);
  // The token of auth_token_env, or base64(name:password). A credential is hashed once, however often it comes.
  Task<Verdict> admit(std::string bearer, std::string address);

 private:
  struct Record {
    int failures = 0;
    Clock::time_point next_try;
    bool hashing = false;
  };
  struct Attempt {
    Verdict verdict;
    bool done = false;
    std::set<std::string> subscribers;  // Those that have shown it.
    Condition finished;
  };
  Task<bool> matches(std::string hash, std::string password);
  Record& record_of(const std::string& name, const std::string& address, bool by_bearer);

  std::map<std::string, Account> accounts_;
  std::map<std::string, Record> records_;
  std::map<std::string, std::shared_ptr<Attempt>>
      attempts_;  // By a keyed digest: those under way, and those that passed.
  std::string key_;
  Turns hashing_;
  std::map<std::string, size_t> queued_;  // Hashes that are waiting, by subscriber.
};

}  // namespace reckon::auth
