#include "math/syntax/unit_names.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <unordered_map>

#include "base/embedded.h"
#include "base/text.h"

namespace reckon {
namespace {

struct UnitPrefix {
  std::string_view symbol;
  std::string_view word;
  int exponent;
  int base = 10;
};

constexpr auto kUnitPrefixes = std::to_array<UnitPrefix>(
    {{"k", "kilo", 3},      {"m", "milli", -3},    {"c", "centi", -2},    {"u", "micro", -6},
     {"mu", "micro", -6},   {"M", "mega", 6},      {"G", "giga", 9},      {"T", "tera", 12},
     {"P", "peta", 15},     {"E", "exa", 18},      {"Z", "zetta", 21},    {"Y", "yotta", 24},
     {"R", "ronna", 27},    {"Q", "quetta", 30},   {"h", "hecto", 2},     {"da", "deca", 1},
     {"d", "deci", -1},     {"n", "nano", -9},     {"p", "pico", -12},    {"f", "femto", -15},
     {"a", "atto", -18},    {"z", "zepto", -21},   {"y", "yocto", -24},   {"r", "ronto", -27},
     {"q", "quecto", -30},  {"Ki", "kibi", 10, 2}, {"Mi", "mebi", 20, 2}, {"Gi", "gibi", 30, 2},
     {"Ti", "tebi", 40, 2}, {"Pi", "pebi", 50, 2}});

// Each is a prefix and a unit, but is typed for something else: a metric horsepower, or an acidity.
constexpr std::string_view kMisleadingNames = "PS pH";

std::vector<std::string_view> pieces_of(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (const auto piece : std::views::split(text, separator)) pieces.push_back(trim({piece.begin(), piece.end()}));
  return pieces;
}

struct UnitTable {
  UnitTable() {
    constexpr size_t kColumns = 5;
    for (const std::string_view line : pieces_of(embedded_files().at("math/syntax/units.words"), '\n')) {
      if (line.empty() || line.starts_with('#')) continue;
      std::vector<std::string_view> cells = pieces_of(line, '|');
      cells.resize(kColumns);
      rows.push_back({cells[0], cells[1], cells[2], cells[3], cells[4]});
    }
    for (const UnitRow& row : rows) {
      for (const std::string_view symbol : pieces_of(row.symbols, ' ')) symbols[symbol] = &row;
      for (const std::string_view word : pieces_of(row.words, ' ')) words[word] = &row;
    }
  }

  const UnitRow* by_symbol(std::string_view name) const { return symbols.contains(name) ? symbols.at(name) : nullptr; }

  const UnitRow* by_word(std::string_view name) const {
    for (const std::string_view plural : {"", "s", "es"}) {
      const auto found = name.ends_with(plural) ? words.find(name.substr(0, name.size() - plural.size())) : words.end();
      if (found != words.end()) return found->second;
    }
    return nullptr;
  }

  std::vector<UnitRow> rows;
  std::unordered_map<std::string_view, const UnitRow*> symbols;
  std::unordered_map<std::string_view, const UnitRow*> words;
};

const UnitTable& unit_table() {
  static const UnitTable table;
  return table;
}

bool takes_prefix(const UnitRow* row, const UnitPrefix& prefix) {
  constexpr int kKilo = 3;  // Nobody means a tenth of a byte by dB, or a thousandth of a bit by mb.
  return row != nullptr && (row->has("binary") ? prefix.exponent >= kKilo : row->has("metric") && prefix.base != 2);
}

}  // namespace

std::string_view UnitRow::name() const {
  const std::string_view names = symbols.empty() ? words : symbols;
  return names.substr(0, names.find(' '));
}

std::string_view UnitRow::origin() const {
  constexpr std::string_view kKey = "from=";
  const size_t at = traits.find(kKey);
  return at == std::string_view::npos ? "" : traits.substr(at + kKey.size());
}

bool UnitRow::has(std::string_view trait) const { return is_word_of(trait, traits); }

std::optional<UnitName> find_unit(std::string_view name) {
  const UnitTable& table = unit_table();
  if (const UnitRow* row = table.by_symbol(name)) return UnitName{row};
  if (const UnitRow* row = table.by_word(name)) return UnitName{row};
  if (is_word_of(name, kMisleadingNames)) return std::nullopt;
  for (const UnitPrefix& prefix : kUnitPrefixes) {
    const UnitRow* row = name.starts_with(prefix.word) ? table.by_word(name.substr(prefix.word.size())) : nullptr;
    if (row == nullptr && name.starts_with(prefix.symbol)) row = table.by_symbol(name.substr(prefix.symbol.size()));
    if (takes_prefix(row, prefix)) return UnitName{row, prefix.base, prefix.exponent};
  }
  return std::nullopt;
}

std::string longer_unit_name(std::string_view name) {
  const std::optional<UnitName> unit = find_unit(name);
  if (!unit || unit->row->words.empty()) return std::string(name);
  const auto prefix = std::ranges::find_if(
      kUnitPrefixes, [&unit](const UnitPrefix& p) { return p.base == unit->base && p.exponent == unit->exponent; });
  return std::string(prefix == kUnitPrefixes.end() ? "" : prefix->word).append(pieces_of(unit->row->words, ' ')[0]);
}

const std::vector<UnitRow>& unit_rows() { return unit_table().rows; }

}  // namespace reckon
