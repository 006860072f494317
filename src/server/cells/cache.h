// The sessions that are in memory, within the allowance for cells. The store has all that is needed to load one again.
#pragma once

#include "server/cells/sheet.h"

namespace reckon::cells {

struct Loaded {
  explicit Loaded(size_t largest) : sheet(largest) {}

  Sheet sheet;
  std::string caller;
  std::string kind;
  std::vector<std::string> capabilities;
  std::int64_t revision = -1;
  Clock::time_point last_used = Clock::now();
  Turns turns;
};

class Cache {
 public:
  // With `store_in_memory`, the claim for a cell's content covers the store's copy too, and so is never given up.
  Cache(std::shared_ptr<Allowance> memory, bool store_in_memory);
  ~Cache() { memory_->evict = nullptr; }
  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;

  std::shared_ptr<Loaded>& operator[](const std::string& id) { return loaded_[id]; }
  void erase(const std::string& id) { loaded_.erase(id); }

  // These fail as Claim::resize_now does, once no idle session has more to give up.
  void keep_content(Packed& body, const std::string& caller) const;
  void keep_value(Packed& value, const std::string& caller) const;

 private:
  bool evict(const std::string& caller, bool own);

  std::shared_ptr<Allowance> memory_;
  bool store_in_memory_;
  std::unordered_map<std::string, std::shared_ptr<Loaded>> loaded_;
};

}  // namespace reckon::cells
