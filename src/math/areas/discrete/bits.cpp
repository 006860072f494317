// GMP treats a negative number as Python does: in two's complement, with ones without end to the left.
#include "math/areas/discrete/bits.h"

#include "math/areas/integers/expansions.h"
#include "math/kernel/count_bits.h"
#include "math/kernel/counts.h"
#include "math/term/effort.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr size_t kMostPlaces = 10'000;  // After the point. A period can be as long as the denominator is large.

Expr waiting_for_values(std::string_view name, const BitOperands& q) {
  return Expr::node(Kind::call, q.numbers.size() > 1 ? q.numbers : Exprs{list(q.numbers)}, std::string(name));
}

std::string whole_numeral(const Integer& n, int base) {
  if (bits_of(n) / (bits_of(Integer(base)) - 1) > kMostListedDigits)
    fail(Fault::too_large, "Digits are written for numbers of up to about a million digits.");
  return n.get_str(-base);  // A negative base asks for capitals.
}

// Long division. The places repeat from where the denominator that is left shares no factor with the base.
std::string places_of(Rational rest, int base) {
  std::string places;
  std::optional<Rational> at_period;
  while (rest != 0) {
    if (at_period == rest) return places + ")";
    if (!at_period && gcd(rest.get_den(), base) == 1) {
      at_period = rest;
      places += "(";
    }
    if (places.size() >= kMostPlaces + (at_period ? 1 : 0))
      fail(Fault::too_large, "It has over 10,000 places. For the first k, write to_base(trunc(x*{0}^k)/{0}^k, {0}).",
           base);
    spend_steps(1);
    rest *= base;
    const Integer digit = floor_of(rest);
    places += whole_numeral(digit, base);
    rest -= digit;
  }
  return places;
}

Expr numerals_of(const Expr& x, int base) {
  if (x.is_list()) return list(mapped(x.args(), [base](const Expr& item) { return numerals_of(item, base); }));
  if (!x.is_number()) {
    fail(Fault::bad_input,
         "to_base takes a rational number, and {0} is not one. For k places of x, give trunc(x*{1}^k)/{1}^k.", quote(x),
         base);
  }
  const Rational size = ::abs(x.value());
  const Integer whole = floor_of(size);
  const std::string places = places_of(size - whole, base);
  return Expr::text(
      fmt::format("{}{}{}{}", x.value() < 0 ? "-" : "", whole_numeral(whole, base), places.empty() ? "" : ".", places));
}

Expr are_numerals_of(const Expr& texts, const Expr& x, const Integer& base) {
  if (texts.is(Kind::text)) {
    const Positional written = read_positional(texts.name());
    const bool is_padded = std::ssize(written.digits) > written.places + 1 && written.digits[0] == 0;
    return is_padded ? boolean(false) : has_positional_value(written, base, x).proposition;
  }
  if (!texts.is_list() || !x.is_list() || texts.size() != x.size()) return boolean(false);
  Exprs parts;
  for (size_t k = 0; k < x.size(); ++k) parts.push_back(are_numerals_of(texts[k], x[k], base));
  return call("and", parts);
}

}  // namespace

Candidate by_gmp_bits(std::string_view name, const BitOperands& q) {
  Integer value = name == "bit_and" ? -1 : 0;
  for (const Expr& e : q.numbers) {
    if (e.has_symbols()) continue;
    if (!e.is_integer()) fail(Fault::bad_input, "{} takes whole numbers, and {} is not one.", name, quote(e));
    const auto combine = name == "bit_and" ? mpz_and : name == "bit_or" ? mpz_ior : mpz_xor;
    combine(value.get_mpz_t(), value.get_mpz_t(), e.integer().get_mpz_t());
  }
  return list(q.numbers).has_symbols() ? waiting_for_values(name, q) : Expr(value);
}

std::optional<Statement> has_each_bit(std::string_view name, const BitOperands& q, const Candidate& answer) {
  if (!answer.has_value()) return std::nullopt;
  if (!list(q.numbers).has_symbols())
    return Statement{combines_bits(name, q.numbers, answer.value), "each bit is what the truth table gives"};
  return Statement{boolean(answer.value == waiting_for_values(name, q)), "it is left as it was written"};
}

Candidate by_gmp_popcount(const BitString& q) {
  const Integer size = ::abs(q.n);
  return Expr(static_cast<long>(mpz_popcount(size.get_mpz_t())));
}

std::optional<Statement> counts_ones(const BitString& q, const Candidate& answer) {
  if (!answer.has_value()) return std::nullopt;
  const Integer size = ::abs(q.n);
  const Exprs bits = lettered_digits(whole_numeral(size, 2));
  return Statement{
      call("and", {has_digits(size, 2, list(bits)), boolean(answer.value == std::ranges::count(bits, Expr(1)))}),
      "so many of its binary digits are 1"};
}

Candidate by_gmp_numeral(const Numeral& q) {
  if (q.base < 2 || q.base > kMostLetteredBase)
    fail(Fault::bad_input, "The base is from 2 to 36. For a larger one, digits(n, base) gives a list.");
  return numerals_of(q.n, static_cast<int>(q.base.get_si()));
}

std::optional<Statement> spells_number(const Numeral& q, const Candidate& answer) {
  if (!answer.has_value()) return std::nullopt;
  return Statement{are_numerals_of(answer.value, q.n, q.base), "the digits give the number back"};
}

}  // namespace reckon
