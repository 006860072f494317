// The ops that cells may name. What each one does is its maker's business.
#pragma once

#include <map>

#include "server/cells/sheet.h"

namespace reckon::cells {

struct Operation {
  std::string capability;                              // Empty if it needs none.
  std::optional<std::vector<std::string>> parameters;  // Empty if any name will do.
  std::function<Task<Value>(json::object args, std::string owner, Budget budget)> run;
  bool may_read_files = false;
};

struct Operations {
  std::map<std::string, Operation> known;
  // Gives further ops. It is asked once, when a name is first missed.
  std::function<Task<std::map<std::string, Operation>>()> load_more;

  Task<const Operation*> find(std::string name);  // Fails with bad_input, and a suggestion.
};

}  // namespace reckon::cells
