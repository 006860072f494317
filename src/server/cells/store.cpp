#include "server/cells/store.h"

namespace reckon::cells {
namespace {

constexpr std::int32_t kApplicationId = 0x526B4365;  // "RkCe"

// `position` gives the order of creation. `op` is '' for a free cell, and `body` is its value or the op's arguments.
constexpr const char* kVersion1 = R"(
  CREATE TABLE sessions (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL,
    kind TEXT NOT NULL,
    capabilities TEXT NOT NULL,
    created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
    revision INTEGER NOT NULL DEFAULT 0);
  CREATE INDEX sessions_by_owner ON sessions (owner);
  CREATE TABLE cells (
    position INTEGER PRIMARY KEY,
    session TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    op TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (session, name));)";

}  // namespace

Store::Store(std::filesystem::path path) : Database(std::move(path), {kApplicationId, {kVersion1}}) {}

std::optional<std::int64_t> Store::revision(const std::string& owner, const std::string& id) {
  return number("SELECT revision FROM sessions WHERE id = ? AND owner = ?", {id, owner});
}

json::array Store::list(const std::string& owner) {
  json::array sessions;
  run("SELECT id, kind, (SELECT count(*) FROM cells WHERE session = id), created_at FROM sessions WHERE owner = ? "
      "ORDER BY position",
      {owner}, [&sessions](const Row& row) {
        sessions.emplace_back(json::object{{"sessionId", row.text(0)},
                                           {"kind", row.text(1)},
                                           {"cellCount", row.number(2)},
                                           {"createdAt", row.text(3)}});
      });
  return sessions;
}

Store::Session Store::load(const std::string& id, const std::function<void(Packed&)>& keep) {
  Session session;
  run("SELECT kind, capabilities FROM sessions WHERE id = ?", {id}, [&session](const Row& row) {
    session.snapshot.kind = row.text(0);
    session.capabilities = strings_of(parse_json(row.text(1)).as_array());
  });
  run("SELECT name, op, body FROM cells WHERE session = ? ORDER BY position", {id}, [&](const Row& row) {
    keep(*session.snapshot.cells.emplace_back(row.text(0), stored_content(row.text(1), row.text(2))).second.body);
  });
  return session;
}

void Store::create(const std::string& owner, const std::string& id, const Session& session) {
  run("INSERT INTO sessions (id, owner, kind, capabilities) VALUES (?, ?, ?, ?)",
      {id, owner, session.snapshot.kind,
       to_json(json::array(session.capabilities.begin(), session.capabilities.end()))});
  for (const auto& [name, content] : session.snapshot.cells) put(id, name, content);
}

void Store::put(const std::string& id, const std::string& cell, const Content& content) {
  run("INSERT INTO cells (session, name, op, body) VALUES (?, ?, ?, ?) "
      "ON CONFLICT (session, name) DO UPDATE SET op = excluded.op, body = excluded.body",
      {id, cell, content.op, content.body->data});
}

void Store::change(const std::string& id, const std::string& cell, const std::optional<Content>& content) {
  if (content) {
    put(id, cell, *content);
  } else {
    run("DELETE FROM cells WHERE session = ? AND name = ?", {id, cell});
  }
  run("UPDATE sessions SET revision = revision + 1 WHERE id = ?", {id});
}

void Store::remove(const std::string& id) { run("DELETE FROM sessions WHERE id = ?", {id}); }

}  // namespace reckon::cells
