#include "math/syntax/spellings.h"

#include <algorithm>
#include <unordered_map>

#include "base/embedded.h"
#include "base/text.h"
#include "math/syntax/tokens.h"

namespace reckon {
namespace {

constexpr std::string_view kTableFolder = "math/syntax/spellings/";

// Takes what stands before the next separator off the text.
std::string_view take_field(std::string_view& text, std::string_view separator) {
  const size_t end = std::min(text.find(separator), text.size());
  const std::string_view field = text.substr(0, end);
  text.remove_prefix(std::min(end + separator.size(), text.size()));
  return field;
}

// It only points into the embedded text. A row's formulas are read when the row is first used.
class SpellingTable {
 public:
  SpellingTable() {
    for (auto [path, text] : embedded_files()) {
      while (path.starts_with(kTableFolder) && !text.empty()) {
        const std::string_view line = take_field(text, "\n");
        if (line.empty() || line.starts_with('#')) continue;
        line.starts_with('[') ? open_module(line.substr(1, line.size() - 2)) : add_row(line);
      }
    }
  }

  SpellingRows bare(std::string_view name) const { return among(bare_, name); }

  SpellingRows of_module(std::string_view module, std::string_view name) const {
    const auto found = aliases_.find(module);
    return found == aliases_.end() ? SpellingRows() : among(modules_.at(found->second), name);
  }

  bool has_module(std::string_view name) const { return aliases_.contains(name); }

 private:
  using Names = std::unordered_map<std::string_view, std::vector<Spelling>>;

  static SpellingRows among(const Names& names, std::string_view name) {
    const auto found = names.find(name);
    return found == names.end() ? SpellingRows() : found->second;
  }

  void open_module(std::string_view aliases) {
    module_ = aliases.substr(0, aliases.find(' '));
    modules_[module_];
    while (!aliases.empty()) aliases_[take_field(aliases, " ")] = module_;
  }

  void add_row(std::string_view line) {
    Spelling row{.module = module_};
    std::string_view form = take_field(line, " ; ");
    const std::string_view head = take_field(form, " => ");
    (form.starts_with('!') ? row.refusal : row.meaning) = form.substr(form.starts_with('!') ? 1 : 0);
    while (!line.empty()) {
      std::string_view clause = take_field(line, " ; ");
      const std::string_view word = take_field(clause, " ");
      if (word == "if") row.condition = clause;
      if (word == "gives") row.object = clause;
      if (word == "named") row.signature = clause;
      if (word == "with") row.option = clause;
      if (word == "unless") row.exception = clause;
    }
    const size_t open = head.find_first_of("([");
    if (open != std::string_view::npos) row.parameters = head.substr(open + 1, head.size() - open - 2);
    for (std::string_view names = head.substr(0, open); !names.empty();) {
      std::string_view entry = take_field(names, " ");
      const bool is_bare = entry.starts_with('+');
      entry.remove_prefix(is_bare ? 1 : 0);
      const std::string_view name = take_field(entry, ":");
      if (form.empty()) row.renamed = entry.empty() ? name : entry;
      modules_[module_][name].push_back(row);
      if (is_bare) bare_[name].push_back(row);
    }
  }

  std::string_view module_;  // The one being read.
  std::unordered_map<std::string_view, Names> modules_;
  std::unordered_map<std::string_view, std::string_view> aliases_;
  Names bare_;
};

const SpellingTable& spelling_table() {
  static const SpellingTable table;
  return table;
}

}  // namespace

SpellingRows spellings_of(std::string_view name) {
  const size_t point = name.rfind('.');
  const SpellingRows bare = spelling_table().bare(name);  // NORM.DIST has a point and no module.
  if (point == std::string_view::npos || !bare.empty()) return bare;
  return spelling_table().of_module(name.substr(0, point), name.substr(point + 1));
}

SpellingRows wolfram_spellings_of(std::string_view name) { return spelling_table().of_module("Wolfram", name); }

SpellingRows method_spellings_of(std::string_view system, std::string_view name) {
  return spelling_table().of_module(fmt::format(".{}", system), name);
}

bool is_known_module(std::string_view name) {
  return name.size() > 1 && !is_greek_name(name) && !is_word_of(name, "Wolfram own spreadsheet calculator") &&
         spelling_table().has_module(name);
}

bool is_spelled_only_in_calls(std::string_view name) {
  const SpellingRows rows = spelling_table().bare(name);
  return !rows.empty() && is_word_of(rows.front().module, "spreadsheet R");
}

bool is_always_refused(std::string_view name, bool square) {
  const SpellingRows rows = square ? wolfram_spellings_of(name) : spellings_of(name);
  return !rows.empty() && !rows.front().parameters && !rows.front().refusal.empty();
}

bool has_foreign_parameter(std::string_view name, std::string_view key) {
  return std::ranges::any_of(spellings_of(name), [key](const Spelling& row) {
    return std::ranges::count(parameters_in(row.signature), key, &ForeignParameter::key) > 0;
  });
}

std::vector<ForeignParameter> parameters_in(std::string_view signature) {
  std::vector<ForeignParameter> parameters;
  for (bool needs_key = false; !signature.empty();) {
    std::string_view word = take_field(signature, " ");
    const std::string_view key = take_field(word, "=");
    needs_key |= key == "*";
    if (key != "*") parameters.push_back({std::string(key), std::string(word), needs_key});
  }
  return parameters;
}

}  // namespace reckon
