#include "math/syntax/slips.h"

#include <algorithm>

#include "base/text.h"

namespace reckon {
namespace {

constexpr size_t kDigitsInGroup = 3;

size_t leading_digits(const Token& t) { return std::min(t.text.find_first_not_of("0123456789"), t.text.size()); }

// Whether each token stands where a comma cannot separate items: outside brackets, in those of a function of one
// argument, or in round ones that are an operand.
std::vector<bool> places_of_one_number(const Tokens& tokens) {
  constexpr std::string_view kOperators = "+ - * / ^ × ·";
  std::vector<size_t> owners(tokens.size(), SIZE_MAX);
  std::vector<bool> holds_one(tokens.size());
  std::vector<size_t> open;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (!open.empty()) owners[i] = open.back();
    if (is_sign_of(tokens[i], "( [ {")) open.push_back(i);
    if (open.empty() || !is_sign_of(tokens[i], ") ] }")) continue;
    const Token before = open.back() > 0 ? tokens[open.back() - 1] : Token();
    holds_one[open.back()] =
        tokens[i].is(")") &&
        (before.type == Token::Type::name
             ? is_word_of(before.text, "sqrt cbrt ln exp abs floor ceil verify simplify is_prime divisors")
             : is_sign_of(before, kOperators) || is_sign_of(tokens[i + 1], kOperators));
    open.pop_back();
  }
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (owners[i] != SIZE_MAX && tokens[i].is(",") && !may_group_digits(tokens, i)) holds_one[owners[i]] = false;
  }
  std::vector<bool> places;
  std::ranges::transform(owners, std::back_inserter(places),
                         [&holds_one](size_t owner) { return owner == SIZE_MAX || holds_one[owner]; });
  return places;
}

Tokens with_groups_joined(Tokens tokens) {
  size_t first = 0;
  while (first < tokens.size() && !may_group_digits(tokens, first)) ++first;
  if (first == tokens.size()) return tokens;
  const std::vector<bool> may_join = places_of_one_number(tokens);
  Tokens joined;
  bool goes_on = false;
  for (size_t i = 0; i < tokens.size(); ++i) {
    goes_on = may_join[i] && may_group_digits(tokens, i) && (goes_on || !tokens[i - 1].text.starts_with('0'));
    if (goes_on) {
      joined.back().text += tokens[++i].text;
    } else {
      joined.push_back(tokens[i]);
    }
  }
  return joined;
}

// In 1.2×10^24 / 6.022×10^23, the last power of ten is likelier part of the divisor.
void refuse_scientific_divisors(const Tokens& tokens, std::string_view input) {
  bool has_earlier = false;
  for (size_t i = 1; i + 3 < tokens.size(); ++i) {
    if (!is_numeral(tokens[i - 1]) || !is_sign_of(tokens[i], "× ·") || tokens[i + 1].text != "10" ||
        !tokens[i + 2].is("^"))
      continue;
    if (i > 1 && tokens[i - 2].is("/") && (has_earlier || tokens[i - 1].text.find('.') != std::string::npos))
      syntax_error(input, tokens[i].at,
                   "This power of ten could belong to the divisor. Put brackets, or write 6.022e23.");
    has_earlier = true;
  }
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
Tokens with_imaginary_numbers(Tokens tokens, std::string_view input, const Vocabulary& vocabulary) {
  bool has_any = false;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const bool is_subscript = tokens[i].type == Token::Type::name && tokens[i].text.ends_with("_j");
    if (!tokens[i].is_name("j") && !is_subscript) continue;
    if (is_subscript || i == 0 || tokens[i].spaced || !is_numeral(tokens[i - 1]) || vocabulary.symbols.contains("j"))
      return tokens;
    has_any = true;
  }
  for (size_t i = 1; has_any && i < tokens.size(); ++i) {
    if (tokens[i].is_name("i") && !tokens[i].spaced && is_numeral(tokens[i - 1]))
      syntax_error(input, tokens[i].at,
                   "i and j could be unit vectors or imaginary. Write a vector as [3, 4], or 4*j for a symbol.");
  }
  for (Token& token : tokens) {
    if (has_any && token.is_name("j")) token.text = kImaginaryMark;
  }
  return tokens;
}

}  // namespace

bool is_numeral(const Token& t) { return t.type == Token::Type::number; }

bool is_sign_of(const Token& t, std::string_view signs) {
  return t.type == Token::Type::sign && is_word_of(t.text, signs);
}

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
  refuse_scientific_divisors(tokens, input);
  return with_imaginary_numbers(std::move(tokens), input, vocabulary);
}

}  // namespace reckon
