#include "math/graph/words.h"

#include <charconv>
#include <cmath>

#include "base/text.h"

namespace reckon::graphs {
namespace {

struct EndName {
  std::string stem;
  std::string suffix;
};

EndName parts_of(std::string_view name) {
  std::string whole = lower_case(name);
  std::erase_if(whole, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '.' || c == '#'; });
  std::string_view stem = whole;
  for (const std::string_view suffix : {"id", "name", "node", "vertex"}) {
    if (stem.ends_with(suffix)) stem.remove_suffix(suffix.size());
  }
  return {std::string(stem), whole.substr(stem.size())};
}

bool names_end(std::string_view name, std::string_view words) { return is_word_of(parts_of(name).stem, words); }

}  // namespace

Fields words_of(std::string_view text) {
  Fields words;
  size_t start = 0;
  for (size_t at = 0; at < text.size();) {
    const size_t end = at;
    const bool is_visible_ascii = text[at] > ' ' && text[at] <= '~';
    if (is_visible_ascii) ++at;
    if (is_visible_ascii || !is_space(next_character(text, at).value_or(0))) continue;
    if (end > start) words.emplace_back(text.substr(start, end - start));
    start = at;
  }
  if (start < text.size()) words.emplace_back(text.substr(start));
  return words;
}

bool is_weight(std::string_view word) { return std::isfinite(read_double(word)); }

std::optional<size_t> count_in(std::string_view word) {
  size_t count = 0;
  const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), count);
  return error == std::errc() && stop == word.data() + word.size() ? std::optional(count) : std::nullopt;
}

bool is_remark(std::string_view line) {
  return line.empty() || line[0] == '#' || line[0] == '%' || line.starts_with("//") || line.starts_with("```");
}

// The Network Repository's files have only one percent sign.
bool is_matrix_market_banner(std::string_view line) {
  const Fields words = words_of(line);
  return !words.empty() && is_word_of(lower_case(words[0]), "%%matrixmarket %matrixmarket");
}

bool names_source(std::string_view name) { return names_end(name, "from source src"); }
bool names_target(std::string_view name) { return names_end(name, "to target dst dest destination"); }

bool are_matching_ends(std::string_view source, std::string_view target) {
  const EndName from = parts_of(source);
  const EndName to = parts_of(target);
  return from.suffix == to.suffix && (from.stem == "from") == (to.stem == "to");
}

bool names_id_or_date(std::string_view name) {
  const std::string lower = lower_case(name);
  return name.ends_with("Id") || name.ends_with("ID") ||
         is_word_of(lower.substr(lower.find_last_of(" _") + 1), "id key index timestamp date year");
}

bool names_weight(std::string_view name) {
  const std::string lower = lower_case(name);
  return is_word_of(lower.substr(0, lower.find_first_of(" _([")),
                    "weight weights w cost distance dist length capacity value");
}

}  // namespace reckon::graphs
