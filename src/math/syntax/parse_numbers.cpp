// Numerals, and how much their last digit is worth.
#include "base/text.h"
#include "math/syntax/parser.h"
#include "math/term/algebra.h"

namespace reckon {
namespace {

constexpr long kLargestExponent = 1'000'000;

}  // namespace

Expr Parser::number(const Token& literal) {
  const std::string& text = literal.text;
  Integer digits;
  if (text.size() > 2 && (text[1] == 'x' || text[1] == 'b' || text[1] == 'o')) {
    const int base = text[1] == 'x' ? 16 : text[1] == 'o' ? 8 : 2;
    if (digits.set_str(text.substr(2), base) != 0) error(literal, "This is not a hexadecimal, octal or binary number.");
    return digits;
  }
  if (text.size() == 3 && text[0] == '0' && text[1] != '.' && text[1] != 'e' && at_ >= 3 && !literal.spaced &&
      token(at_ - 2).is(",") && token(at_ - 3).type == Type::number) {
    error(literal, "This comma could be a thousands separator (remove it) or separate two numbers (add a space).");
  }
  const size_t mark = std::min(text.find('e'), text.size());
  const size_t point = std::min(text.find('.'), mark);
  const std::string fraction = point < mark ? text.substr(point + 1, mark - point - 1) : "";
  digits.set_str(text.substr(0, point) + fraction, 10);
  const bool is_rounded = vocabulary_.rounded_to > 0 && !(at_ > 1 && token(at_ - 2).is("^")) &&
                          std::ssize(digits.get_str()) >= vocabulary_.rounded_to;
  if (point == text.size() && !is_rounded) return digits;
  const long exponent = mark < text.size() ? std::strtol(text.c_str() + mark + 1, nullptr, 10) : 0;
  if (exponent > kLargestExponent || exponent < -kLargestExponent)
    fail(Fault::too_large, "An exponent after 'e' is at most a million.");
  const Expr unit = pow(10, exponent - static_cast<long>(fraction.size()));
  if (is_rounded) return Expr::decimal(digits * unit.value(), unit.value() / 2, std::ssize(digits.get_str()));
  result_.habits.has_decimals = true;
  return Expr(digits) * unit;
}

// The digits after 0.1 in 0.1\overline{6}, or after 0. in 0.(3).
Expr Parser::with_repeating_digits(const Token& literal) {
  const Expr value = number(literal);
  const size_t point = literal.text.find('.');
  const size_t open = peek().is_name("conj") ? 1 : 0;
  const bool braced = peek(open).is("(") && peek(open + 2).is(")");
  const std::string& block = peek(braced ? open + 1 : open).text;
  if (point == std::string::npos || (open == 0 && (point + 1 < literal.text.size() || !braced)) || block.empty() ||
      block.find_first_not_of("0123456789") != std::string::npos || literal.text.find('e') != std::string::npos ||
      !value.is_number()) {
    return value;
  }
  at_ += open + (braced ? 3 : 1);
  const auto places = static_cast<long>(literal.text.size() - point - 1);
  return value + Expr(Integer(block, 10)) / (pow(10, std::ssize(block)) - 1) / pow(10, places);
}

// Half a unit in the last place of the numeral that these tokens are, perhaps with a sign, a power of ten, % or °.
// The zeros at the end of a whole number may stand for rounded digits, as in 1234 ≈ 1200.
std::optional<Expr> Parser::rounding_error(size_t from, size_t to, const Expr& rounded) {
  while (from < to && token(from).type == Type::sign && is_word_of(token(from).text, "( - +")) ++from;
  const std::string& text = token(from).text;
  if (token(from).type != Type::number || text.find_first_of("xb") != std::string::npos) return std::nullopt;
  for (size_t i = from + 1; i < to; ++i) {
    const Token& t = token(i);
    const bool is_in_exponent =
        std::any_of(&token(from), &t, [](const Token& each) { return each.is("^"); }) && token(from + 1).text != "^";
    const bool is_scale = t.type == Type::sign && is_word_of(t.text, "* × · ( ) % °");
    const bool is_ten = (t.text == "10" && token(i + 1).is("^")) || (t.is("^") && i > from + 1);
    const bool is_exponent =
        is_in_exponent && (t.type == Type::number ? token(i - 1).type != Type::number
                                                  : t.is("-") && is_word_of(token(i - 1).text, "^ ("));
    if (!is_scale && !is_ten && !is_exponent) return std::nullopt;
  }
  std::string digits = text.substr(0, text.find('e'));
  const size_t point = digits.find('.');
  const long places = point == std::string::npos ? 0 : static_cast<long>(digits.size() - point - 1);
  std::erase(digits, '.');
  const Integer units(digits, 10);
  if (units == 0) return pow(10, -places) / 2;
  const size_t zeros =
      text.find_first_of(".e") == std::string::npos ? digits.size() - digits.find_last_not_of('0') - 1 : 0;
  if (zeros > 0)
    note(fmt::format("The last zeros of {0} were read as rounded. If they are meant, write {0}. with a point.", text));
  const Expr share = pow(10, static_cast<long>(zeros)) / (2 * Expr(units));
  return rounded.is_number() ? abs(rounded) * share : Expr::raw(Kind::mul, {share, raw_call("abs", {rounded})});
}

}  // namespace reckon
