#include "server/engines/wolfram_text/characters.h"

#include <fmt/core.h>

#include <boost/locale/utf.hpp>
#include <charconv>
#include <map>

#include "base/text.h"

namespace reckon::wolfram {
namespace {

// Unicode's mathematical alphabets have holes where a letter had a place already.
char32_t styled_letter(char32_t code) {
  static constexpr std::u32string_view kScript = U"𝒶𝒷𝒸𝒹ℯ𝒻ℊ𝒽𝒾𝒿𝓀𝓁𝓂𝓃ℴ𝓅𝓆𝓇𝓈𝓉𝓊𝓋𝓌𝓍𝓎𝓏";
  static constexpr std::u32string_view kCapitals =
      U"𝒜ℬ𝒞𝒟ℰℱ𝒢ℋℐ𝒥𝒦ℒℳ𝒩𝒪𝒫𝒬ℛ𝒮𝒯𝒰𝒱𝒲𝒳𝒴𝒵𝔄𝔅ℭ𝔇𝔈𝔉𝔊ℌℑ𝔍𝔎𝔏𝔐𝔑𝔒𝔓𝔔ℜ𝔖𝔗𝔘𝔙𝔚𝔛𝔜ℨ𝔸𝔹ℂ𝔻𝔼𝔽𝔾ℍ𝕀𝕁𝕂𝕃𝕄ℕ𝕆ℙℚℝ𝕊𝕋𝕌𝕍𝕎𝕏𝕐ℤ";
  if (code - 0xF6B2 < 26) return kScript[code - 0xF6B2];
  if (code - 0xF6CC < 26) return U'𝔞' + (code - 0xF6CC);
  if (code - 0xF6E6 < 26) return U'𝕒' + (code - 0xF6E6);
  return code - 0xF770 < kCapitals.size() ? kCapitals[code - 0xF770] : 0;
}

std::string in_utf8(char32_t code) {
  std::string bytes;
  boost::locale::utf::utf_traits<char>::encode(code, std::back_inserter(bytes));
  return bytes;
}

// The character of the escape at `at`, which then moves past it; 0 if there is none.
char32_t escaped(std::string_view text, size_t& at) {
  const std::string_view rest = text.substr(at);
  const size_t size = rest.starts_with("\\:") ? 6 : rest.starts_with("\\|") ? 8 : 0;
  std::uint32_t code = 0;
  if (size == 0 || rest.size() < size ||
      std::from_chars(&rest[2], rest.data() + size, code, 16).ptr != rest.data() + size)
    return 0;
  if (code < 0xA0 || !boost::locale::utf::is_valid_codepoint(code)) return 0;
  at += size;
  return code;
}

std::string standard_form(char32_t code) {
  static const std::map<char32_t, const char*> signs = {
      {0xF522, "->"}, {0xF51F, ":>"}, {0xF431, "=="}, {0xF7D9, "=="}, {0xF523, "⇒"}, {0xF4A1, "↦"}, {0xF4A0, "⨯"},
      {0xF3D5, "→"},  {0xF3D4, "↔"},  {0xF3DA, "⊗"},  {0xF3C7, "ᵀ"},  {0xF3D0, "∣"}, {0xF74B, "ⅅ"}, {0xF74C, "ⅆ"},
      {0xF74D, "ⅇ"},  {0xF74E, "ⅈ"},  {0xF74F, "ⅉ"},  {0xF749, "ℼ"},  {0xF74A, "ℽ"}, {0xF603, "|"}, {0xF604, "|"},
      {0xF605, "‖"},  {0xF606, "‖"},  {0xF761, "«"},  {0xF762, "»"},  {0xF765, ""},  {0xF39E, "+"}, {0xF3A3, "\n"}};
  if (const auto sign = signs.find(code); sign != signs.end()) return sign->second;
  // A formal symbol is its letter with a dot below.
  if (code - 0xF800 < 52)
    return static_cast<char>(code < 0xF81A ? 'a' + (code - 0xF800) : 'A' + (code - 0xF81A)) + std::string("\u0323");
  return styled_letter(code) == 0 ? fmt::format("\\:{:04x}", static_cast<unsigned>(code))
                                  : in_utf8(styled_letter(code));
}

}  // namespace

std::string string_literal(std::string_view text, bool raw_astral) {
  std::string literal = "\"";
  for (size_t at = 0, start = 0; at < text.size(); start = at) {
    const auto code = static_cast<unsigned>(next_character(text, at).value_or(0xFFFD));
    if (code == '"' || code == '\\' || code == '\n') literal += '\\';
    if (code == '\n' || code == '\r') {
      literal += code == '\n' ? "n" : at < text.size() && text[at] == '\n' ? "" : "\\n";
    } else if ((code >= ' ' && code < 0x7F) || (code > 0xFFFF && raw_astral)) {
      literal += text.substr(start, at - start);
    } else {
      literal += code > 0xFFFF ? fmt::format("\\|{:06x}", code) : fmt::format("\\:{:04x}", code);
    }
  }
  return literal + '"';
}

std::string in_standard_unicode(std::string_view text, bool has_escapes) {
  std::string standard;
  for (size_t at = 0; at < text.size();) {
    char32_t code = has_escapes ? escaped(text, at) : 0;
    if (code == 0) code = next_character(text, at).value_or(0xFFFD);
    standard += code >= 0xE000 && code <= 0xF8FF ? standard_form(code) : in_utf8(code);
    if (code == '\\' && at < text.size() && text[at] == '\\') standard += text[at++];
  }
  return standard;
}

}  // namespace reckon::wolfram
