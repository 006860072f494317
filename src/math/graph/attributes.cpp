#include "math/graph/attributes.h"

#include "base/text.h"
#include "math/graph/words.h"

namespace reckon::graphs {
namespace {

// The entries of a Python dictionary, without its braces: its parts between commas outside strings and brackets.
std::vector<std::string_view> entries_of(std::string_view inside) {
  std::vector<std::string_view> entries;
  char quote = 0;
  int depth = 0;
  size_t start = 0;
  for (size_t at = 0; at < inside.size(); ++at) {
    const char c = inside[at];
    if (quote != 0) {
      if (c == '\\') ++at;
      if (c == quote) quote = 0;
      continue;
    }
    if (c == '\'' || c == '"') quote = c;
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (c == ')' || c == ']' || c == '}') --depth;
    if (c != ',' || depth != 0) continue;
    entries.push_back(inside.substr(start, at - start));
    start = at + 1;
  }
  entries.push_back(inside.substr(start));
  return entries;
}

// NumPy prints its numbers as np.float64(2.5).
std::string_view without_numpy_type(std::string_view value) {
  const size_t open = value.find('(');
  if (!value.starts_with("np.") || open == std::string_view::npos || !value.ends_with(')')) return value;
  return value.substr(open + 1, value.size() - open - 2);
}

std::vector<Attribute> attributes_in(std::string_view dictionary) {
  dictionary = trim(dictionary);
  std::vector<Attribute> found;
  for (const std::string_view entry : entries_of(dictionary.substr(1, dictionary.size() - 2))) {
    const size_t colon = entry.find(':');
    const std::string_view quoted = trim(entry.substr(0, colon));
    if (colon == std::string_view::npos || quoted.size() < 2) continue;
    found.push_back({std::string(quoted.substr(1, quoted.size() - 2)),
                     std::string(without_numpy_type(trim(entry.substr(colon + 1))))});
  }
  return found;
}

}  // namespace

size_t start_of_attributes(std::string_view line) {
  if (!trim(line).ends_with('}')) return std::string_view::npos;
  for (size_t at = line.find('{', 1); at != std::string_view::npos; at = line.find('{', at + 1)) {
    const bool opens_dictionary = line[at + 1] == '\'' || line[at + 1] == '"' || trim(line.substr(at)) == "{}";
    if (opens_dictionary && std::string_view(" \t,;").find(line[at - 1]) != std::string_view::npos) return at;
  }
  return std::string_view::npos;
}

Attribute weight_among(std::string_view attributes, std::string_view chosen) {
  Attribute found;
  for (Attribute& attribute : attributes_in(attributes)) {
    const std::string& key = attribute.key;
    if (key == "weight" || (found.key.empty() && (key == chosen || names_weight(key)))) found = std::move(attribute);
  }
  return found;
}

std::vector<std::string> keys_of_numbers(const std::vector<tables::Line>& lines) {
  std::vector<std::string> keys;
  for (const tables::Line& line : lines) {
    const size_t start = start_of_attributes(line.text);
    if (start == std::string_view::npos || is_remark(trim(line.text))) continue;
    for (const auto& [key, value] : attributes_in(line.text.substr(start))) {
      if (names_weight(key)) return {};
      if (keys.size() < 2 && is_weight(value) && !names_id_or_date(key) && std::ranges::count(keys, key) == 0)
        keys.push_back(key);
    }
  }
  return keys;
}

}  // namespace reckon::graphs
