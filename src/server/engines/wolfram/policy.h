// Which symbols a caller's code may name. This is policy; the sandbox is the boundary.
#pragma once

#include <unordered_set>

#include "server/config/config.h"
#include "server/engines/wolfram/groups.h"
#include "server/engines/wolfram_text/lexer.h"

namespace reckon::wolfram {

using BuiltIns = std::unordered_set<std::string>;

struct Policy {
  Config::Security rules;
  std::string section;                               // Where the rules are set.
  std::optional<Config::Security> found_rules = {};  // Those of a found config, which code must pass as well.

  bool is_off() const { return rules.mode == "none" && !found_rules; }
  // Fails with `denied`. Before any kernel has said what is built in, it can refuse only what a list names.
  void check(const Lexed& lexed, const Groups& groups, const BuiltIns& built_ins) const;
};

// Whether clearing the user's own symbols might leave something of this code behind.
bool may_leave_traces(const Lexed& lexed, const Groups& groups, const BuiltIns& built_ins);

}  // namespace reckon::wolfram
