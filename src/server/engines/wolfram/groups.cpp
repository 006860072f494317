#include "server/engines/wolfram/groups.h"

#include "base/embedded.h"
#include "base/environment.h"
#include "base/failure.h"
#include "base/files.h"
#include "base/text.h"
#include "server/config/config.h"

namespace reckon::wolfram {
namespace {

using Words = std::vector<std::string>;

bool is_dangerous(const std::string& group) { return is_word_of(group, kDangerousGroups); }

Words listed(const std::multimap<std::string, std::string>& table, const std::string& key) {
  Words groups;
  for (auto [entry, end] = table.equal_range(key); entry != end; ++entry) groups.push_back(entry->second);
  return groups;
}

}  // namespace

std::filesystem::path additions_file() { return state_folder() / "wolfram-groups.json"; }

Groups::Groups(const std::filesystem::path& additions) {
  std::string group;
  for (const std::string& line : split(embedded_files().at("server/engines/wolfram/groups.words"), '\n')) {
    if (line[0] == '[') group = line.substr(1, line.size() - 2);
    if (line[0] == '[' || line[0] == '#') continue;
    for (const std::string& word : split(line, ' ')) {
      if (word[0] == '@') {
        areas_.emplace(word.substr(1) + "Symbols", group);
      } else if (word.find('*') != std::string::npos) {
        patterns_.emplace_back(word, group);
      } else {
        names_.emplace(word, group);
      }
    }
  }
  if (!is_there(additions)) return;
  try {
    const json::object file = parse_json(read_text_file(additions, size_t{16} << 20U)).as_object();
    if (number_at(file, "v", 0) != 1) fail(Fault::unable, "It is not of version 1.");
    for (const auto& entry : object_at(file, "groups")) {
      for (const std::string& symbol : strings_of(entry.value().as_array())) added_.emplace(symbol, entry.key());
    }
  } catch (const std::exception& error) {
    fail(Fault::unable, "Cannot read {}: {} Delete it, or run `reckon setup --force`.", additions.string(),
         error.what());
  }
}

Words Groups::of(const std::string& symbol, bool built_in) const {
  Words groups = listed(names_, symbol);
  const bool named = !groups.empty();
  const bool named_safe = named && std::ranges::none_of(groups, is_dangerous);
  const Words added = listed(added_, symbol);
  groups.insert(groups.end(), added.begin(), added.end());
  for (const auto& [pattern, group] : patterns_) {
    if (built_in && matches_pattern(symbol, pattern)) groups.push_back(group);
  }
  const bool dangerous = !named_safe && std::ranges::any_of(groups, is_dangerous);
  std::erase_if(groups, [&](const std::string& group) {
    return is_dangerous(group) != dangerous ||
           (named && dangerous && std::ranges::count(listed(names_, symbol), group) == 0);
  });
  return groups;
}

json::object Groups::additions_for(const json::object& areas) const {
  json::object groups;
  for (const auto& entry : areas) {
    for (const std::string& area : strings_of(array_at(areas, entry.key()))) {
      for (const std::string& group : listed(areas_, area)) {
        groups.emplace(group, json::array()).first->value().as_array().emplace_back(entry.key());
      }
    }
  }
  return {{"v", 1}, {"groups", std::move(groups)}};
}

}  // namespace reckon::wolfram
