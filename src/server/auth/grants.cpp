#include "server/auth/grants.h"

#include "base/environment.h"
#include "server/crypto/digest.h"

namespace reckon::auth {
namespace {

constexpr std::int32_t kApplicationId = 0x526B4772;  // "RkGr"

constexpr const char* kVersion1 = R"(
  CREATE TABLE clients (id TEXT PRIMARY KEY, metadata TEXT NOT NULL, address TEXT NOT NULL, created INTEGER NOT NULL);
  CREATE TABLE grants (
    id TEXT PRIMARY KEY,
    config TEXT NOT NULL,
    account TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    client_id TEXT NOT NULL,
    client_name TEXT NOT NULL,
    resource TEXT NOT NULL,
    redirect_uri TEXT NOT NULL,
    challenge TEXT NOT NULL,
    created INTEGER NOT NULL);
  CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    grant_id TEXT NOT NULL REFERENCES grants (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    expires INTEGER NOT NULL,
    used INTEGER NOT NULL DEFAULT 0);
  CREATE INDEX tokens_by_grant ON tokens (grant_id);)";

Grant grant_in(const Database::Row& row) {
  return {row.text(0), row.text(1), row.text(2), row.text(3), row.text(4),
          row.text(5), row.text(6), row.text(7), row.text(8), row.number(9)};
}

std::string hash_of(std::string_view token) { return to_hex(sha256(token)); }

}  // namespace

std::int64_t now() { return std::time(nullptr); }
std::string new_secret(std::string_view prefix) { return fmt::format("{}_{}", prefix, to_hex(random_bytes(32))); }

Grants::Grants() : Database(state_folder() / "grants.db", {kApplicationId, {kVersion1}}) {}

void Grants::add(const Grant& g) {
  run("INSERT INTO grants VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      {g.id, g.config, g.account, g.fingerprint, g.client_id, g.client_name, g.resource, g.redirect_uri, g.challenge,
       now()});
}

bool Grants::revoke(const std::string& grant_id) {
  return number("DELETE FROM grants WHERE id = ? RETURNING 1", {grant_id}).has_value();
}

std::vector<Grant> Grants::all() {
  std::vector<Grant> grants;
  run("SELECT * FROM grants ORDER BY rowid", {}, [&grants](const Row& row) { grants.push_back(grant_in(row)); });
  return grants;
}

std::string Grants::issue(const Grant& grant, std::string_view kind, std::int64_t life) {
  std::string token = new_secret(fmt::format("reckon_{}", kind));
  run("INSERT INTO tokens (hash, grant_id, kind, expires) VALUES (?, ?, ?, ?)",
      {hash_of(token), grant.id, kind, now() + life});
  // A client that refreshes in a loop cannot fill the file.
  run("DELETE FROM tokens WHERE rowid IN (SELECT rowid FROM tokens WHERE grant_id = ? ORDER BY rowid DESC LIMIT -1 "
      "OFFSET 5000)",
      {grant.id});
  return token;
}

std::optional<Token> Grants::find(std::string_view token) {
  std::optional<Token> found;
  run("SELECT grants.*, kind, expires, used FROM tokens JOIN grants ON grants.id = grant_id WHERE hash = ?",
      {hash_of(token)}, [&found](const Row& row) {
        found = {grant_in(row), row.text(10), row.number(11), row.number(12)};
      });
  return found;
}

void Grants::mark_used(std::string_view token) {
  run("UPDATE tokens SET used = ? WHERE used = 0 AND (grant_id, kind) IN (SELECT grant_id, kind FROM tokens WHERE hash "
      "= ? AND used = 0)",
      {now(), hash_of(token)});
}

void Grants::forget_expired() {
  run("DELETE FROM tokens WHERE expires < ?", {now()});
  run("DELETE FROM grants WHERE id NOT IN (SELECT grant_id FROM tokens)");
}

void Grants::register_client(const std::string& id, const json::object& metadata, const std::string& address) {
  run("INSERT INTO clients VALUES (?, ?, ?, ?)", {id, to_json(metadata), address, now()});
  run("WITH idle AS (SELECT rowid AS place, address FROM clients WHERE id NOT IN (SELECT client_id FROM grants)) "
      "DELETE FROM clients WHERE id NOT IN (SELECT client_id FROM grants) AND (created < ? "
      "OR rowid IN (SELECT place FROM idle WHERE address = ? ORDER BY place DESC LIMIT -1 OFFSET 100) "
      "OR rowid IN (SELECT place FROM idle ORDER BY place DESC LIMIT -1 OFFSET 10000))",
      {now() - std::int64_t{30} * 86400, address});
}

std::optional<json::object> Grants::find_client(const std::string& id) {
  std::optional<json::object> metadata;
  run("SELECT metadata FROM clients WHERE id = ?", {id},
      [&metadata](const Row& row) { metadata = parse_json(row.text(0)).as_object(); });
  return metadata;
}

}  // namespace reckon::auth
