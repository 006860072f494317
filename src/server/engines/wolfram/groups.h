// Which of the 29 groups a symbol is in: by groups.words, and by what `reckon setup` has added.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/json.h"

namespace reckon::wolfram {

class Groups {
 public:
  explicit Groups(const std::filesystem::path& additions);  // The file need not exist.

  // All dangerous, or all safe. Patterns count only for a symbol that is built in.
  std::vector<std::string> of(const std::string& symbol, bool built_in) const;
  // What to add, given each symbol's functionality areas: version 1 of the file.
  json::object additions_for(const json::object& areas) const;

 private:
  std::multimap<std::string, std::string> names_;
  std::multimap<std::string, std::string> added_;
  std::multimap<std::string, std::string> areas_;
  std::vector<std::pair<std::string, std::string>> patterns_;
};

std::filesystem::path additions_file();

}  // namespace reckon::wolfram
