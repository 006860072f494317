#include "math/syntax/slips.h"

#include <algorithm>

#include "base/text.h"

namespace reckon {
namespace {

constexpr size_t kDigitsInGroup = 3;

bool is_numeral(const Token& t) { return t.type == Token::Type::number; }
size_t leading_digits(const Token& t) { return std::min(t.text.find_first_not_of("0123456789"), t.text.size()); }

Tokens with_groups_joined(Tokens tokens) {
  Tokens joined;
  int depth = 0;
  bool goes_on = false;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].type == Token::Type::sign) {
      depth += is_word_of(tokens[i].text, "( [ {") ? 1 : is_word_of(tokens[i].text, ") ] }") ? -1 : 0;
    }
    const bool is_first = !goes_on;
    goes_on = depth == 0 && may_group_digits(tokens, i) && !(is_first && tokens[i - 1].text.starts_with('0'));
    if (goes_on) {
      joined.back().text += tokens[++i].text;
    } else {
      joined.push_back(tokens[i]);
    }
  }
  return joined;
}

void read_x_as_times(Tokens& tokens, std::string_view input, const Vocabulary& vocabulary) {
  const auto stands_between_numbers = [&tokens](size_t i) {
    return i > 0 && (tokens[i].is_name("x") || tokens[i].is_name("X")) && is_numeral(tokens[i - 1]) &&
           is_numeral(tokens[i + 1]) && !tokens[i].starts_line && !tokens[i + 1].starts_line;
  };
  bool is_symbol = vocabulary.symbols.contains("x");
  for (size_t i = 0; i < tokens.size(); ++i) is_symbol |= tokens[i].is_name("x") && !stands_between_numbers(i);
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (!stands_between_numbers(i)) continue;
    const bool has_power = tokens[i + 2].is("^");
    const bool is_power_of_ten = has_power && tokens[i + 1].text == "10";
    if (is_symbol && has_power && (!is_power_of_ten || tokens[i + 3].type == Token::Type::name)) continue;
    if (is_symbol || !is_power_of_ten || (i > 1 && (tokens[i - 2].is("/") || tokens[i - 2].is("^"))))
      syntax_error(input, tokens[i].at, "This x could be a symbol or a sign of multiplication. Write *, or 6.022e23.");
    tokens[i].type = Token::Type::sign;
    tokens[i].text = "*";
  }
}

// Python's 5j is one number, so it keeps together under / and ^.
Tokens with_imaginary_numbers(Tokens tokens, const Vocabulary& vocabulary) {
  bool has_any = false;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const bool is_subscript = tokens[i].type == Token::Type::name && tokens[i].text.ends_with("_j");
    if (!tokens[i].is_name("j") && !is_subscript) continue;
    if (is_subscript || i == 0 || tokens[i].spaced || !is_numeral(tokens[i - 1]) || vocabulary.symbols.contains("j"))
      return tokens;
    has_any = true;
  }
  for (Token& token : tokens) {
    if (has_any && token.is_name("j")) token.text = kImaginaryMark;
  }
  return tokens;
}

}  // namespace

bool may_group_digits(const Tokens& tokens, size_t comma) {
  if (comma == 0 || !tokens[comma].is(",") || tokens[comma].spaced) return false;
  const Token& before = tokens[comma - 1];
  const Token& after = tokens[comma + 1];
  return is_numeral(before) && is_numeral(after) && !after.spaced && before.text.size() <= kDigitsInGroup &&
         leading_digits(before) == before.text.size() && leading_digits(after) == kDigitsInGroup;
}

Tokens without_slips(Tokens tokens, std::string_view input, const Vocabulary& vocabulary) {
  tokens = with_groups_joined(std::move(tokens));
  read_x_as_times(tokens, input, vocabulary);
  return with_imaginary_numbers(std::move(tokens), vocabulary);
}

}  // namespace reckon
