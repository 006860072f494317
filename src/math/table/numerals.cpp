#include "math/table/numerals.h"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

#include "base/text.h"

namespace reckon::tables {
namespace {

using Signs = std::initializer_list<std::string_view>;
const Signs kCurrencies = {"$", "€", "£", "¥", "₹"};
const Signs kMinusSigns = {"-", "−"};
const Signs kSpaces = {" ", "\u00A0", "\u202F", "\u2009"};
const Signs kApostrophes = {"'", "’"};
constexpr size_t kDigitsInGroup = 3;
constexpr size_t kMostExponentDigits = 3;  // As for a double. A longer one would make a short cell a huge number.

// These remove what they give.
std::string_view take_sign(std::string_view& text, Signs signs) {
  const auto* found = std::ranges::find_if(signs, [text](std::string_view sign) { return text.starts_with(sign); });
  if (found == signs.end()) return {};
  text.remove_prefix(found->size());
  return *found;
}

std::string_view take_digits(std::string_view& text) {
  const auto* end = std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; });
  const std::string_view digits(text.begin(), end);
  text.remove_prefix(digits.size());
  return digits;
}

// As 1,234,567: up to three digits that do not begin with 0, then threes, with one sign between them all.
std::string take_whole_part(std::string_view& text, std::string_view other_mark) {
  std::string whole(take_digits(text));
  if (whole.empty() || whole.size() > kDigitsInGroup || whole[0] == '0') return whole;
  for (std::string_view first_sign; !text.empty();) {
    std::string_view rest = text;
    std::string_view sign = take_sign(rest, {other_mark});
    if (sign.empty()) sign = take_sign(rest, kSpaces);
    if (sign.empty()) sign = take_sign(rest, kApostrophes);
    if (first_sign.empty()) first_sign = sign;
    const std::string_view group = take_digits(rest);
    if (sign != first_sign || group.size() != kDigitsInGroup) break;
    whole += group;
    text = rest;
  }
  return whole;
}

std::string value_with_mark(std::string_view text, char mark, std::string_view& currency) {
  bool is_negative = !take_sign(text, kMinusSigns).empty();
  if (!is_negative) take_sign(text, {"+"});
  std::string_view unit = take_sign(text, kCurrencies);
  if (!unit.empty()) take_sign(text, kSpaces);
  if (!unit.empty() && !is_negative) is_negative = !take_sign(text, kMinusSigns).empty();
  const size_t length = text.size();
  std::string value = take_whole_part(text, mark == '.' ? "," : ".");
  const bool is_grouped = length - text.size() > value.size();
  if (text.starts_with(mark)) {
    text.remove_prefix(1);
    const std::string_view fraction = take_digits(text);
    if (!fraction.empty()) value.append(value.empty() ? "0." : ".").append(fraction);
  }
  if (value.empty()) return "";
  int exponent = 0;
  if (!take_sign(text, {"e", "E"}).empty()) {
    const bool is_small = !take_sign(text, kMinusSigns).empty();
    if (!is_small) take_sign(text, {"+"});
    const std::string_view digits = take_digits(text);
    if (is_grouped || digits.empty() || digits.size() > kMostExponentDigits) return "";
    exponent = std::stoi(std::string(digits)) * (is_small ? -1 : 1);
  }
  if (unit.empty() && !text.empty()) {
    take_sign(text, kSpaces);
    const bool is_percentage = !take_sign(text, {"%"}).empty();
    if (is_percentage) exponent -= 2;
    if (!is_percentage) unit = take_sign(text, kCurrencies);
  }
  if (!text.empty()) return "";
  currency = unit;
  if (is_negative) value.insert(0, "-");
  return exponent == 0 ? value : fmt::format("{}e{}", value, exponent);
}

}  // namespace

Numeral::Numeral(std::string_view cell) {
  with_point = value_with_mark(cell, '.', currency);
  const bool has_mark = std::ranges::any_of(cell, [](char c) { return c == '.' || c == ','; });
  with_comma = has_mark ? value_with_mark(cell, ',', currency) : with_point;
}

void DecimalMarks::add(const Numeral& numeral) {
  point |= !numeral.with_point.empty() && numeral.with_comma.empty();
  comma |= !numeral.with_comma.empty() && numeral.with_point.empty();
}

std::string_view DecimalMarks::value_of(const Numeral& numeral, char separator) const {
  if (numeral.with_point == numeral.with_comma) return numeral.with_point;
  if (is_disputed) return {};
  if (point != comma) return point ? numeral.with_point : numeral.with_comma;
  const bool has_point = numeral.with_point.find('.') != std::string::npos;
  return !point && has_point && separator != ';' ? numeral.with_point : std::string_view();
}

std::string DecimalMarks::advice(const Numeral& numeral) const {
  if (point && comma) return "Some numbers have a decimal point and some a decimal comma. Use one of them.";
  return fmt::format(
      "It may be {} or {}. Save the numbers without thousands separators, and with a decimal point "
      "between commas or tabs.",
      excerpt(numeral.with_point), excerpt(numeral.with_comma));
}

}  // namespace reckon::tables
