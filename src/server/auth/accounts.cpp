#include "server/auth/accounts.h"

#include <arpa/inet.h>

#include "base/base64.h"
#include "base/environment.h"
#include "base/log.h"
#include "base/text.h"
#include "platform/offload.h"
#include "server/crypto/digest.h"

namespace reckon::auth {
namespace {

constexpr int kFreeFailures = 5;
constexpr long kLongestWait = 60;
constexpr size_t kMostQueued = 256;  // Subscribers.
constexpr size_t kMostQueuedEach = 24;
constexpr size_t kMostRecords = 10'000;
constexpr size_t kSaltBytes = 16;
constexpr size_t kHashBytes = 32;

// The salt and the hash.
std::optional<std::pair<std::string, std::string>> parts_of(const std::string& hash) {
  const std::vector<std::string> parts = split(hash, ':');
  if (parts.size() != 3 || parts[0] != "scrypt" || parts[2].size() != 2 * kHashBytes) return std::nullopt;
  const auto salt = from_hex(parts[1]);
  const auto key = from_hex(parts[2]);
  return salt && key ? std::optional(std::pair(*salt, *key)) : std::nullopt;
}

// One subscriber may have a whole /48 of IPv6.
std::string subscriber_of(const std::string& address) {
  std::string bytes(16, '\0');
  return inet_pton(AF_INET6, address.c_str(), bytes.data()) == 1 ? bytes.substr(0, 6) : address;
}

}  // namespace

std::string hash_password(std::string_view password) {
  const std::string salt = random_bytes(kSaltBytes);
  return fmt::format("scrypt:{}:{}", to_hex(salt), to_hex(scrypt(password, salt, kHashBytes)));
}

Accounts::Accounts(const Config& config) {
  const std::string& variable = config.server.auth_token_env;
  if (!variable.empty() && !(config.auth.enabled && config.is_of_mma_mcp())) {  // There, [auth] turns the token off.
    if (environment(variable).empty())
      config.refuse("server.auth_token_env",
                    fmt::format("the variable {} is not set. Put a long random token in it.", excerpt(variable)));
    accounts_[""] = {"", "", environment(variable)};
  }
  if (!config.auth.enabled) {
    if (!config.auth.clients.empty() && !config.lines.contains("auth.enabled"))
      config.refuse("auth", "[auth] has clients, but does not say enabled = true.");
    return;
  }
  if (config.auth.clients.empty())
    config.refuse("auth.enabled", "[auth] has no client. Add one with `reckon add-client NAME --role ROLE`.");
  std::vector<std::string> roles;
  for (const auto& role : config.auth.roles) roles.push_back(role.first);
  for (const auto& [name, client] : config.auth.clients) {
    const std::string section = "auth.clients." + name;
    if (name.empty() || name.find(':') != std::string::npos)
      config.refuse(section, "a client's name has at least one character, and no colon.");
    if (client.role.empty() || !config.auth.roles.contains(client.role)) {
      config.refuse(section, fmt::format("there is no [auth.roles.{}] for this client.{}", excerpt(client.role),
                                         did_you_mean(client.role, roles)));
    }
    if (!parts_of(client.password_hash))
      config.refuse(section, "this client needs a password_hash from `reckon hash-password`.");
    accounts_[name] = {name, client.role, client.password_hash};
  }
}

const Account* Accounts::find(const std::string& name) const {
  const auto found = accounts_.find(name);
  return found == accounts_.end() ? nullptr : &found->second;
}

Accounts::Record& Accounts::record_of(const std::string& name, const std::string& address, bool by_bearer) {
  if (records_.size() >= kMostRecords) {
    const auto stale = Clock::now() - std::chrono::seconds(records_.size() < 2 * kMostRecords ? 600 : -kLongestWait);
    std::erase_if(records_,
                  [stale](const auto& entry) { return !entry.second.hashing && entry.second.next_try < stale; });
  }
  // A connector with a stale token must not shut the page, and made-up names must not each get a fresh start.
  return records_[fmt::format("{} {} {}", subscriber_of(address), by_bearer, find(name) != nullptr ? name : ":")];
}

// One at a time: a hash takes 16 MB and most of a tenth of a second.
Task<bool> Accounts::matches(std::string hash, std::string password) {
  const auto matched = std::make_shared<bool>(false);
  std::function<void(std::stop_token)> work = [matched, parts = parts_of(hash).value_or(std::pair("", "")),
                                               password](const std::stop_token&) {
    *matched = same_secret(scrypt(password, parts.first, kHashBytes), parts.second);
  };
  const Budget unlimited;
  const Turns::Turn turn = co_await hashing_.take(unlimited);
  co_await offload(std::move(work), unlimited);
  co_return *matched;
}

Task<Accounts::Verdict> Accounts::sign_in(std::string name, std::string password, std::string address, bool by_bearer) {
  Verdict verdict;
  Record& record = record_of(name, address, by_bearer);
  size_t& queued_here = queued_[subscriber_of(address)];
  if (Clock::now() < record.next_try || record.hashing || queued_here >= kMostQueuedEach ||
      queued_.size() > kMostQueued) {
    verdict.retry_after =
        std::max<long>(1, std::chrono::ceil<std::chrono::seconds>(record.next_try - Clock::now()).count());
    if (queued_here == 0) queued_.erase(subscriber_of(address));
    co_return verdict;
  }
  const Account* account = find(name);
  bool passed = account != nullptr && name.empty() && (by_bearer || !has_names()) &&
                same_secret(sha256(password), sha256(account->secret));
  record.hashing = true;
  ++queued_here;
  // A name that nobody has takes as long as one that somebody has.
  const std::string hash = account != nullptr ? account->secret : "";
  if (!name.empty()) passed = co_await matches(hash, password);
  if (--queued_here == 0) queued_.erase(subscriber_of(address));
  record.hashing = false;
  record.failures = passed ? 0 : record.failures + 1;
  const int doublings = std::min(record.failures - kFreeFailures, 8);
  record.next_try = Clock::now() + std::chrono::seconds(doublings < 0 ? 0 : std::min(1L << doublings, kLongestWait));
  // What was typed as a name may be a password.
  if (!passed)
    log_line(fmt::format("authentication failure from {} for {}", address,
                         account != nullptr && !name.empty() ? name : "-"));
  if (passed) verdict.account = account;
  co_return verdict;
}

Task<Accounts::Verdict> Accounts::admit(std::string bearer, std::string address) {
  if (key_.empty()) key_ = random_bytes(32);
  const std::string digest = sha256(key_ + bearer);

  const std::string decoded = from_base64(bearer).value_or("");
  const size_t colon = decoded.find(':');
  const bool is_token = colon == std::string::npos || colon == 0 || !has_names() ||
                        (find("") != nullptr && same_secret(sha256(bearer), sha256(find("")->secret)));
  const std::string name = is_token ? "" : decoded.substr(0, colon);
  const std::string password = is_token ? bearer : decoded.substr(colon + 1);
  if (is_token && find("") == nullptr) co_return Verdict();
  const auto known = attempts_.find(digest);
  // An address that must wait learns nothing from the cache, or it could guess at full speed.
  if (known != attempts_.end() && (known->second->subscribers.contains(subscriber_of(address)) ||
                                   Clock::now() >= record_of(name, address, true).next_try)) {
    const std::shared_ptr<Attempt> earlier = known->second;
    if (earlier->subscribers.size() < kMostRecords) earlier->subscribers.insert(subscriber_of(address));
    while (!earlier->done) co_await earlier->finished.wait();
    co_return earlier->verdict;
  }
  const auto attempt = std::make_shared<Attempt>();
  attempt->subscribers.insert(subscriber_of(address));
  const bool is_cached = attempts_.emplace(digest, attempt).second;
  attempt->verdict = co_await sign_in(name, password, address, true);
  if (is_token) attempt->verdict.retry_after = 0;  // Only a 401 makes a client sign in again.
  attempt->done = true;
  attempt->finished.notify_all();
  if (attempt->verdict.account == nullptr && is_cached) attempts_.erase(digest);
  co_return attempt->verdict;
}

}  // namespace reckon::auth
