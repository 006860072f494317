#include "server/engines/builtin/lettering.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "base/text.h"

namespace reckon {
namespace {

constexpr char32_t kFirstPastAscii = 0x80;
constexpr size_t kMostNamedCharacters = 12;

char32_t hexadecimal_code(std::string_view digits) {
  uint32_t code = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
  return code;
}

std::set<char32_t> missing_from(std::string_view fonts, std::string_view script) {
  std::set<char32_t> missing;
  for (size_t at = 0; at < script.size();) {
    if (const char32_t code = next_character(script, at).value_or(0); code >= kFirstPastAscii) missing.insert(code);
  }
  for (const std::string& font : split(fonts, '\n')) {
    const std::vector<std::string> words = split(font, ' ');
    if (!is_word_of(words[0], "TrueType CFF")) continue;  // Pango uses no bitmap or Type 1 font.
    for (auto range = words.begin() + 1; range != words.end() && !missing.empty(); ++range) {
      const char32_t first = hexadecimal_code(*range);
      const char32_t last = std::max(first, hexadecimal_code(range->substr(range->find('-') + 1)));
      missing.erase(missing.lower_bound(first), missing.upper_bound(last));
    }
  }
  return missing;
}

}  // namespace

bool may_need_other_fonts(std::string_view script) {
  return std::ranges::any_of(script, [](char c) { return static_cast<unsigned char>(c) >= kFirstPastAscii; });
}

std::string replace_missing_characters(std::string& script, std::string_view fonts) {
  std::set<char32_t> unnamed = missing_from(fonts, script);
  if (unnamed.empty()) return "";
  const std::set<char32_t> missing = unnamed;
  const std::string_view stand_in = missing_from(fonts, "□").empty() ? "□" : "?";
  std::string kept;
  std::vector<std::string> names;
  for (size_t at = 0; at < script.size();) {
    const size_t start = at;
    const char32_t code = next_character(script, at).value_or(0);
    const std::string_view character = std::string_view(script).substr(start, at - start);
    kept += missing.contains(code) ? stand_in : character;
    if (names.size() < kMostNamedCharacters && unnamed.erase(code) > 0)
      names.push_back(fmt::format("{} (U+{:04X})", character, static_cast<uint32_t>(code)));
  }
  script = std::move(kept);
  return fmt::format(
      "No installed font has {}{}, so the picture shows {} there. Use other labels, or the user can install a font for "
      "the whole system, such as fonts-noto-core or fonts-noto-cjk.",
      join(names, ", "), unnamed.empty() ? "" : fmt::format(" and {} more", unnamed.size()), stand_in);
}

}  // namespace reckon
