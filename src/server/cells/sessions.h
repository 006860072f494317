// Every session of cells, under its limits and capabilities. A refused call changes nothing.
//
// The store is the record, and a sheet is a cache of it. Calls on one session take turns, in order of arrival.
#pragma once

#include <set>

#include "reckon/limits.h"
#include "server/cells/cache.h"
#include "server/cells/operations.h"
#include "server/cells/store.h"

namespace reckon::cells {

struct Owner {
  std::string name;
  std::string key;                        // What its sessions are stored under.
  std::vector<std::string> capabilities;  // Those that it may grant.
  std::int64_t max_sessions = 0;          // 0 for the usual limit.
};

// One call on one session.
struct Visit {
  Owner owner;
  std::string id;
  Budget budget;
};

class Sessions {
 public:
  // With no `file`, sessions live in memory. A file is opened when it is first needed.
  Sessions(Operations operations, Limits limits, std::filesystem::path file, std::shared_ptr<Allowance> memory);
  Store& store();

  size_t largest_message() const;  // A snapshot or value that fits in this many bytes can be sent and sent back.

  Task<std::string> open(Owner owner, std::string kind, json::object seed, std::vector<std::string> capabilities);
  Task<std::string> resume(Owner owner, json::object snapshot, std::vector<std::string> capabilities);
  Task<> close(Visit visit);
  json::array list(const Owner& owner);

  Task<> set(Visit visit, std::string cell, json::value value);
  Task<> define(Visit visit, std::string cell, std::string op, json::object args);
  Task<> erase(Visit visit, std::string cell);

  Task<Sheet::Shared> get(Visit visit, std::string cell);
  Task<json::array> list_cells(Visit visit);
  // These two give JSON.
  Task<std::string> explain(Visit visit, std::string cell);
  Task<std::string> snapshot(Visit visit);

 private:
  struct Held;
  size_t largest_result() const;
  void require_free_place(const Owner& owner);
  Task<Held> hold(const Visit& visit, bool loads = true);
  void catch_up(const Visit& visit, Loaded& session);
  void admit(const std::string& cell, const Content& content, size_t count) const;
  Task<> change(const Visit& visit, Loaded& session, std::string cell, std::optional<Content> content);
  Budget within_eval_budget(const Visit& visit) const;
  Task<Sheet::Shared> evaluate(const Visit& visit, Loaded& session, std::string cell);

  Operations operations_;
  Limits limits_;
  std::filesystem::path file_;
  std::unique_ptr<Store> store_;
  Cache cache_;
  std::map<std::string, std::set<std::string>> used_;  // The sessions that count against each owner's limit.
};

}  // namespace reckon::cells
