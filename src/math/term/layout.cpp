#include "math/term/layout.h"

#include <algorithm>

#include "math/term/walk.h"

namespace reckon {
namespace {

bool has_minus(const Expr& e) {
  if (e.is(Kind::mul)) return std::ranges::count_if(e.args(), has_minus) % 2 == 1;
  return (e.is_number() || e.is(Kind::decimal)) && e.value() < 0;
}

// Terms are read by falling degree, then in dictionary order of their symbols.
struct TermKey {
  Expr term;
  double degree = 0;
  int group = 0;
  std::vector<std::pair<std::string_view, double>> powers;

  TermKey(const Expr& whole, bool constant_sum) : term(whole) {
    const auto take = [this](const Expr& factor) {
      const Expr& base = factor.is(Kind::pow) ? factor[0] : factor;
      if (factor.is(Kind::pow) && !factor[1].is_number()) return;
      const double exponent = factor.is(Kind::pow) ? factor[1].value().get_d() : 1;
      if (base.is(Kind::symbol)) powers.emplace_back(base.name(), -exponent);
      if (base.is(Kind::symbol) || (base.is(Kind::add) && base.has_symbols())) degree += exponent;
    };
    if (term.is(Kind::mul)) {
      std::ranges::for_each(term.args(), take);
    } else {
      take(term);
    }
    const bool imaginary = !term.has_symbols() && contains(term, imaginary_unit());
    group = term.has_symbols() ? 0 : imaginary ? 3 : term.is_number() == constant_sum ? 1 : 2;
    if (term.is_call("O")) degree = -1e300;
  }

  friend bool operator<(const TermKey& a, const TermKey& b) {
    return std::tie(b.degree, a.group, a.powers) < std::tie(a.degree, b.group, b.powers);
  }
};

int factor_rank(const Expr& factor) {
  const Expr& base = factor.is(Kind::pow) ? factor[0] : factor;
  if (factor.is_number() || factor.is(Kind::decimal)) return 0;
  if (factor == imaginary_unit()) return 3;
  if (!factor.has_symbols()) return base.is(Kind::call) || factor.is_exp() ? 6 : base.is_number() ? 1 : 2;
  if (base.is(Kind::symbol) || base.is_number()) return 4;
  return base.is(Kind::add) ? 5 : factor.is_exp() ? 7 : 8;
}

void flatten(const Expr& e, Exprs& factors) {
  if (!e.is(Kind::mul)) return factors.push_back(e);
  Exprs sorted;
  if (!e.is_raw() && !std::ranges::is_sorted(e.args(), {}, factor_rank)) {
    sorted = e.args();
    std::ranges::stable_sort(sorted, {}, factor_rank);
  }
  for (const Expr& factor : sorted.empty() ? e.args() : sorted) flatten(factor, factors);
}

Expr size_of_whole(const Integer& n) { return n.fits_sint_p() ? Expr(std::abs(n.get_si())) : Expr(Integer(::abs(n))); }

Integer power_of_ten(long exponent) {
  Integer power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, static_cast<unsigned long>(std::abs(exponent)));
  return power;
}

Rational shifted(const Rational& value, long places) {
  return places >= 0 ? Rational(value * power_of_ten(places)) : Rational(value / power_of_ten(places));
}

// The digits, and the power of ten of the first one.
std::pair<std::string, long> significant_digits(const Rational& size, long digits) {
  if (digits == 0) {
    Integer rest = size.get_den();
    const auto fives = mpz_remove(rest.get_mpz_t(), rest.get_mpz_t(), Integer(5).get_mpz_t());
    const auto places = static_cast<long>(std::max(fives, mpz_scan1(rest.get_mpz_t(), 0)));
    std::string text = floor_of(shifted(size, places)).get_str();
    return {text, static_cast<long>(text.size()) - 1 - places};
  }
  long first =
      static_cast<long>(mpz_sizeinbase(size.get_num_mpz_t(), 10) - mpz_sizeinbase(size.get_den_mpz_t(), 10)) - 2;
  for (;; ++first) {
    std::string text = floor_of(shifted(size, digits - 1 - first) + Rational(1, 2)).get_str();
    if (static_cast<long>(text.size()) <= digits) return {text, first};
  }
}

}  // namespace

Exprs terms_in_reading_order(const Expr& sum) {
  if (sum.is_raw()) return sum.args();
  std::vector<TermKey> keys;
  keys.reserve(sum.size());
  for (const Expr& term : sum.args()) keys.emplace_back(term, !sum.has_symbols());
  std::stable_sort(keys.begin(), keys.end());
  if (keys.size() == 2 && has_minus(keys[0].term) && !has_minus(keys[1].term) && keys[1].group != 3 &&
      !keys[1].term.is_call("O")) {
    std::swap(keys[0], keys[1]);  // 1 - x, not -x + 1.
  }
  Exprs terms(keys.size());
  std::ranges::transform(keys, terms.begin(), &TermKey::term);
  return terms;
}

Fraction as_fraction(const Expr& e) {
  Exprs factors;
  factors.reserve(e.size() + 1);
  flatten(e, factors);
  // Among matrices, the order of the factors matters.
  const bool has_matrix = factors.size() > 1 &&
                          std::ranges::any_of(factors, [](const Expr& f) { return f.is(Kind::pow) && f[0].is_list(); });
  Fraction fraction;
  fraction.above.reserve(factors.size());
  for (const Expr& factor : factors) {
    if (has_minus(factor)) fraction.negative = !fraction.negative;
    if (factor.is_number()) {
      if (Expr size = size_of_whole(factor.integer()); size != 1) fraction.above.push_back(std::move(size));
      if (!factor.is_integer()) fraction.below.push_back(size_of_whole(factor.value().get_den()));
    } else if (factor.is(Kind::decimal)) {
      fraction.above.push_back(Expr::decimal(::abs(factor.value()), factor.radius(), factor.digits()));
    } else if (factor.is(Kind::pow) && !factor.is_exp() && factor[1].is_number() && factor[1].value() < 0 &&
               !has_matrix) {
      fraction.below.push_back(factor[1] == -1 ? factor[0] : Expr::raw(Kind::pow, {factor[0], -factor[1]}));
    } else {
      fraction.above.push_back(factor);
    }
  }
  return fraction;
}

DecimalDigits decimal_digits(const Rational& value, long digits) {
  if (value == 0) return {false, "0", 0};
  auto [text, first] = significant_digits(::abs(value), digits);
  const auto length = static_cast<long>(text.size());
  DecimalDigits result{value < 0, "", 0};
  if (first < -7 || first >= length) result.exponent = std::exchange(first, 0);
  if (first < 0) {
    result.mantissa = "0." + std::string(static_cast<size_t>(-first - 1), '0') + text;
  } else {
    result.mantissa = first + 1 < length ? text.insert(static_cast<size_t>(first + 1), ".") : text;
  }
  return result;
}

}  // namespace reckon
