// Puts one server into an assistant's settings, or takes it out, and changes no other byte.
// A text that does not parse, or that cannot be changed safely, fails with bad_input.
#pragma once

#include <optional>
#include <string>

#include "base/failure.h"

namespace reckon::editing {

struct Entry {
  std::string section;
  std::string name;
  std::optional<std::string> command;  // Empty to remove it. An entry that is there keeps its other keys.
};

[[noreturn]] inline void refuse_remote(const Entry& entry) {
  fail(Fault::bad_input, "Its \"{}\" is a server at a URL, which --remove would take out.", entry.name);
}

std::string edit_json(const std::string& text, const Entry& entry);  // It may have comments and trailing commas.
std::string edit_toml(const std::string& text, const Entry& entry);

}  // namespace reckon::editing
