// The numbers whose continued fractions begin with given terms form an interval. So the terms on which both ends of an
// enclosure agree are the number's own.
#include "math/areas/integers/expansions.h"

#include <algorithm>
#include <limits>
#include <span>
#include "base/text.h"
#include "math/arith/enclose.h"
#include "math/kernel/counts.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kUsualTerms = 20;
constexpr long kMostTerms = 100'000;        // The work grows as their square.
constexpr long kFirstBitsForEachTerm = 8;   // The usual term takes 3.4 (Lochs).
constexpr long kMostBitsForEachTerm = 500;  // A number that needs more is probably a fraction in disguise.
constexpr long kFirstSpareBits = 128;       // For the whole part, and for cancellation.
constexpr long kMostSpareBits = 10'000;
constexpr long kPrecisionGrowth = 4;

// The precisions to try, rising.
std::vector<long> precisions_for_terms(size_t count) {
  const auto terms = static_cast<long>(count);
  std::vector<long> all = {kFirstBitsForEachTerm * terms + kFirstSpareBits};
  while (all.back() <= kMostBitsForEachTerm * terms + kMostSpareBits) all.push_back(kPrecisionGrowth * all.back());
  return all;
}

Exprs shared_terms(Rational low, Rational high, size_t most) {
  const bool is_exact = low == high;
  Exprs terms;
  while (terms.size() < most) {
    const Integer term = floor_of(low);
    if (!is_exact && term != floor_of(high)) break;
    terms.emplace_back(term);
    if (low == term || (!is_exact && high == term)) break;
    low = 1 / (low - term);
    if (!is_exact) high = 1 / (high - term);
  }
  return terms;
}

void push_digits(const Integer& n, const Integer& base, size_t count, Exprs& out) {
  if (count == 1) return out.push_back(n);
  Integer scale;
  mpz_pow_ui(scale.get_mpz_t(), base.get_mpz_t(), count / 2);
  push_digits(n / scale, base, count - count / 2, out);
  push_digits(n % scale, base, count / 2, out);
}

Expr joined_digits(std::span<const Expr> digits, const Expr& base) {
  if (digits.size() <= 1) return digits.empty() ? 0 : digits[0];
  const size_t low = digits.size() / 2;
  const Expr scale = pow(base, static_cast<long>(low));
  const Exprs high = terms_of(joined_digits(digits.first(digits.size() - low), base));
  return add(mapped(high, [&scale](const Expr& term) { return term * scale; })) + joined_digits(digits.last(low), base);
}

Expr without_leading_zeros(const Exprs& digits) {
  const auto first = std::ranges::find_if(digits, [](const Expr& digit) { return digit != 0; });
  return list(first == digits.end() ? Exprs{0} : Exprs(first, digits.end()));
}

// From the whole numbers that its two strings of digits spell. The repeated one gives a geometric series.
Expr positional_value(const Positional& written, const Expr& base, const Expr& head, const Expr& period) {
  const Expr tail = written.period.empty() ? 0 : period / (pow(base, std::ssize(written.period)) - 1);
  return written.sign * (head + tail) / pow(base, written.places);
}

}  // namespace

size_t ContinuedFraction::most_terms() const {
  if (terms) return in_range(*terms, 1, kMostTerms);
  return x.is_number() ? std::numeric_limits<size_t>::max() : kUsualTerms;
}

Candidate by_enclosed_quotients(const ContinuedFraction& q) {
  const size_t count = q.most_terms();
  if (!q.x.known(kReal) || q.x.has_symbols() || q.x.has_infinity())
    fail(Fault::bad_input, "continued_fraction takes a real number.");
  if (q.x.is_number()) return list(shared_terms(q.x.value(), q.x.value(), count));
  for (const long bits : precisions_for_terms(count)) {
    const Precision working(bits);
    const Ball ball = enclose(q.x);
    if (!ball.finite() || ball.log_radius() >= 0) continue;
    // The radius of an exact ball has no logarithm.
    const double log_radius = std::max(ball.log_radius(), -2.0 * static_cast<double>(bits));
    const Rational radius = Ball::power_of_two(static_cast<long>(log_radius) + 1).to_rational();
    const Exprs terms = shared_terms(ball.to_rational() - radius, ball.to_rational() + radius, count);
    if (terms.size() == count || (q.x.has_decimals() && !terms.empty())) return list(terms);
  }
  fail(Fault::unable, "No enclosure fixes that many terms. The number may be rational: simplify it first.");
}

Check test_by_finer_enclosures(const ContinuedFraction& q, const std::optional<Statement>& statement) {
  if (!statement || q.x.is_number()) return refuted();  // The kernel decides all about a fraction.
  for (const long bits : precisions_for_terms(q.most_terms())) {
    const Precision working(2 * bits);
    const Truth truth = holds(statement->proposition, {});
    if (truth != Truth::unknown) return tested_if(truth == Truth::yes, statement->in_words);
  }
  return unchecked("it is too close to its last convergent");
}

Candidate by_halving(const Digits& q) {
  if (q.base < 2) fail(Fault::bad_input, "A base is at least 2.");
  const size_t most = bits_of(q.n) / (bits_of(q.base) - 1) + 1;
  if (most > kMostListedDigits)
    fail(Fault::too_large, "Digits are listed for numbers of up to about a million digits.");
  Exprs all;
  push_digits(::abs(q.n), q.base, most, all);
  return list(Exprs(std::find_if(all.begin(), all.end() - 1, [](const Expr& d) { return d != 0; }), all.end()));
}

Exprs lettered_digits(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdefghijklmnopqrstuvwxyz";
  Exprs digits;
  for (const char c : lower_case(text)) {
    const size_t value = kDigits.find(c);
    if (value == std::string_view::npos)
      fail(Fault::bad_input, "The digits are 0 to 9 and A to Z, as in FF or 0.1(6).");
    digits.emplace_back(static_cast<long>(value));
  }
  return digits;
}

Positional read_positional(std::string_view text) {
  Positional read{.sign = text.starts_with('-') ? -1 : 1};
  if (read.sign < 0) text.remove_prefix(1);
  const size_t point = std::min(text.find('.'), text.size());
  read.digits = lettered_digits(text.substr(0, point));
  text.remove_prefix(std::min(point + 1, text.size()));
  if (const size_t open = text.find('('); open != std::string_view::npos && text.ends_with(')')) {
    read.period = lettered_digits(text.substr(open + 1, text.size() - open - 2));
    text = text.substr(0, open);
  }
  read.places = std::ssize(text);
  std::ranges::copy(lettered_digits(text), std::back_inserter(read.digits));
  return read;
}

Statement has_positional_value(const Positional& written, const Integer& base, const Expr& value) {
  const Expr head = joined_digits(written.digits, base);
  const Expr period = joined_digits(written.period, base);
  return {call("and", {has_digits(head.integer(), base, without_leading_zeros(written.digits)),
                       has_digits(period.integer(), base, without_leading_zeros(written.period)),
                       boolean(value == positional_value(written, base, head, period))}),
          "the number has these digits"};
}

Positional FromDigits::numeral() const {
  if (is_matrix(written) && (written.size() == 1 || written[0].size() == 1))
    return {.digits = Matrix(written).entries()};
  if (written.is_list() && std::ranges::all_of(written.args(), is_scalar)) return {.digits = written.args()};
  std::string text = written.is(Kind::text) ? lower_case(written.name()) : "";
  std::erase_if(text, [](char c) { return c == '_' || c == ' '; });
  const size_t start = text.starts_with('-') ? 1 : 0;
  const std::string prefix = text.substr(start, 2);
  if ((base == 2 && prefix == "0b") || (base == 8 && prefix == "0o") || (base == 16 && prefix == "0x"))
    text.erase(start, 2);
  Positional read = read_positional(text);
  if (read.digits.empty() && read.period.empty())
    fail(Fault::bad_input,
         R"(Give the digits as a list or in quotes, as from_digits([1, 0, 1], 2) or from_digits("FF", 16).)");
  if (base > kMostLetteredBase)
    fail(Fault::bad_input, "Text has a base of up to 36. For a larger one, give a list of digits.");
  return read;
}

Candidate by_joining_halves(const FromDigits& q) {
  if (q.base < 2) fail(Fault::bad_input, "A base is at least 2.");
  const Positional written = q.numeral();
  for (const Exprs* part : {&written.digits, &written.period}) {
    for (const Expr& digit : *part) {
      if (digit.has_symbols() || (digit.is_integer() && digit.integer() >= 0 && digit.integer() < q.base)) continue;
      fail(Fault::bad_input, "A digit is a whole number from 0 to {}, and {} is not one.", quote(Integer(q.base - 1)),
           quote(digit));
    }
  }
  return positional_value(written, q.base, joined_digits(written.digits, q.base),
                          joined_digits(written.period, q.base));
}

}  // namespace reckon
