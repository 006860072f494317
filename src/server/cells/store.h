// The record of sessions and of what their cells were given. Computed values are not stored.
#pragma once

#include "server/cells/snapshot.h"
#include "server/storage/database.h"

namespace reckon::cells {

// Call these inside read() or write(), except for single queries.
class Store : public Database {
 public:
  struct Session {
    Snapshot snapshot;
    std::vector<std::string> capabilities;
  };

  explicit Store(std::filesystem::path path);

  // Rises by one with each change, so a server can tell that another has made one. Empty if the owner has no such
  // session.
  std::optional<std::int64_t> revision(const std::string& owner, const std::string& id);
  json::array list(const std::string& owner);
  Session load(const std::string& id, const std::function<void(Packed&)>& keep);  // `keep` may refuse a cell.

  void create(const std::string& owner, const std::string& id, const Session& session);  // At revision 0.
  void change(const std::string& id, const std::string& cell, const std::optional<Content>& content);
  void remove(const std::string& id);

 private:
  void put(const std::string& id, const std::string& cell, const Content& content);
};

}  // namespace reckon::cells
