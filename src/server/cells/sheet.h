// The reactive graph of one session. Changes only mark cells; get() runs the ops whose inputs really differ.
//
// Invariants: there is no cycle, and every reader of a suspect cell is suspect. Nothing recurses on the depth of the
// graph. The sheet is not changed while a get() is under way.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "server/cells/content.h"

namespace reckon::cells {

class Sheet {
 public:
  using Shared = std::shared_ptr<const Packed>;
  struct Runner {
    // Gets the arguments with values in place of references.
    std::function<Task<Value>(const std::string& op, json::object args, Budget budget)> run;
    std::function<void(Packed& value)> keep;                    // Claims memory for a new value, or fails.
    std::function<bool(const std::string& op)> may_read_files;  // Then its failures are not kept.
  };

  // The arguments of one op, and its value, are each at most `largest` bytes.
  explicit Sheet(size_t largest) : largest_(largest) {}

  size_t size() const { return size_; }
  const Content* find(const std::string& name) const;
  const Content& at(const std::string& name) const;  // Fails with not_found.
  std::vector<std::string> names() const;            // In order of creation.

  void refuse_cycle(const std::string& name, const Content& content) const;  // Fails with the path.
  void put(const std::string& name, Content content);                        // It must close no cycle.
  void erase(const std::string& name);
  bool forget_computed();                      // Says whether there was any such value.
  Task<> notice_changed_files(Budget budget);  // The next get() runs again each op whose files have changed.

  // A failure names the cell that it began in. Cells that finished before it stay cached.
  Task<Shared> get(std::string name, Runner runner, Budget budget);

 private:
  struct Cell {
    std::string name;
    std::optional<Content> content;  // Empty while the name is only referred to.
    size_t position = 0;
    std::vector<Cell*> inputs;
    std::unordered_set<Cell*> readers;
    bool suspect = false;
    // The last run: what it read, and what came of it.
    std::optional<std::vector<Shared>> seen;
    Shared value;
    std::optional<Failure> failure;
  };

  Cell& slot(const std::string& name);
  void detach(Cell& cell);
  void forget_last_run(Cell& cell);
  Task<json::object> arguments_for(const Content& content, Budget budget) const;
  Task<> refresh(Cell& cell, const Runner& runner, Budget budget);

  size_t largest_;
  std::unordered_map<std::string, Cell> cells_;
  std::unordered_map<Cell*, IsCurrent> read_files_;  // The cells whose last run read any.
  size_t size_ = 0;
  size_t next_position_ = 0;
};

}  // namespace reckon::cells
