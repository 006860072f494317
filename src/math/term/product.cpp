// Canonical products: flat, equal bases merged, sorted, the number first. Roots of numbers have whole bases and
// exponents between 0 and 1, one factor for each exponent. A number times a single sum is multiplied out.
#include <algorithm>

#include "math/term/algebra.h"

namespace reckon {
namespace {

constexpr size_t kUsualFactors = 4;

bool is_numeric_root(const Expr& e) {
  return e.is(Kind::pow) && e[0].is_number() && e[0].value() > 0 && e[1].is_number();
}

class Product {
 public:
  void take(const Expr& factor) {
    if (factor.is_number()) {
      scale(factor);
    } else if (factor.is(Kind::mul)) {
      for (const Expr& inner : factor.args()) take(inner);
    } else if (is_numeric_root(factor)) {
      take_root(factor[0].value(), factor[1].value());
    } else if (!is_scalar(factor)) {
      fail(Fault::bad_input, "A list, a condition or text cannot be multiplied here.");
    } else {
      if (others_.empty()) others_.reserve(kUsualFactors);
      others_.push_back(factor);
    }
  }

  Expr finish() {
    while (merge_equal_bases()) {
    }
    gather_roots();
    if (std::ranges::any_of(others_, [](const Expr& e) { return e.is_constant("inf"); })) absorb_into_infinity();
    if (coefficient_ == 0 || others_.empty()) return coefficient_;
    if (coefficient_ == 1 && others_.size() == 1) return others_[0];
    if (others_.size() == 1 && others_[0].is(Kind::add)) {
      Exprs terms = others_[0].args();
      for (Expr& term : terms) term = coefficient_ * term;
      return add(terms);
    }
    if (coefficient_ != 1) others_.insert(others_.begin(), coefficient_);
    return Expr::node(Kind::mul, std::move(others_));
  }

 private:
  void scale(const Expr& number) {
    if (number == 1) return;
    if (coefficient_ == 1) {
      coefficient_ = number;
      return;
    }
    const std::optional<long> own = coefficient_.small_integer();
    if (const std::optional<long> other = number.small_integer(); own && other) {
      coefficient_ = *own * *other;
      return;
    }
    if (bits_of(coefficient_.value()) + bits_of(number.value()) > 2 * kMaxNumberBits) {
      fail(Fault::too_large, "A product has over ten million digits. Try log(...) or mod(...) of its parts.");
    }
    coefficient_ = Rational(coefficient_.value() * number.value());
  }

  void take_root(const Rational& base, const Rational& exponent) {
    for (const auto& [prime, count] : small_factors(base.get_num())) roots_[prime] += exponent * count;
    for (const auto& [prime, count] : small_factors(base.get_den())) roots_[prime] -= exponent * count;
  }

  static const Expr& base_of(const Expr& e) { return e.is(Kind::pow) ? e[0] : e; }

  // Returns whether anything merged, since a merged power can be a product of new factors.
  bool merge_equal_bases() {
    if (others_.size() < 2) return false;
    std::ranges::sort(others_, [](const Expr& a, const Expr& b) { return base_of(a) < base_of(b); });
    const auto same_base = [](const Expr& a, const Expr& b) { return base_of(a) == base_of(b); };
    if (std::ranges::adjacent_find(others_, same_base) == others_.end()) return false;
    const Exprs sorted = std::exchange(others_, {});
    for (size_t i = 0, next = 0; i < sorted.size(); i = next) {
      next = i + 1;
      if (next == sorted.size() || !same_base(sorted[i], sorted[next])) {
        others_.push_back(sorted[i]);
        continue;
      }
      Exprs exponents;
      for (next = i; next < sorted.size() && same_base(sorted[i], sorted[next]); ++next) {
        exponents.push_back(base_and_exponent(sorted[next]).second);
      }
      take(pow(base_of(sorted[i]), add(exponents)));
    }
    return true;
  }

  void gather_roots() {
    if (roots_.empty()) return;
    std::map<Rational, Integer> by_exponent;
    for (const auto& [prime, exponent] : roots_) {
      const Integer whole = floor_of(exponent);
      if (whole != 0) scale(pow(Expr(prime), Expr(whole)));
      if (exponent != whole) by_exponent.try_emplace(exponent - whole, 1).first->second *= prime;
    }
    for (const auto& [exponent, base] : by_exponent) others_.push_back(Expr::node(Kind::pow, {base, exponent}));
    std::ranges::sort(others_, [](const Expr& a, const Expr& b) {
      return base_of(a) != base_of(b) ? base_of(a) < base_of(b) : a < b;
    });
  }

  void absorb_into_infinity() {
    if (coefficient_ == 0) fail(Fault::undefined, "0*inf and inf/inf have no value. Try limit(...).");
    coefficient_ = sgn(coefficient_.value());
    std::erase_if(others_, [this](const Expr& factor) {
      if (factor.known(kNegative)) coefficient_ = -coefficient_;
      return !factor.is_constant("inf") && (factor.known(kPositive) || factor.known(kNegative));
    });
  }

  Expr coefficient_ = 1;
  std::map<Integer, Rational> roots_;
  Exprs others_;
};

}  // namespace

Expr mul(const Exprs& factors) {
  if (factors.size() > 64 && std::ranges::all_of(factors, &Expr::is_number)) {
    const auto middle = factors.begin() + static_cast<long>(factors.size() / 2);
    return mul(Exprs(factors.begin(), middle)) * mul(Exprs(middle, factors.end()));
  }
  Product product;
  for (const Expr& factor : factors) product.take(factor);
  return product.finish();
}

Exprs factors_of(const Expr& e) { return e.is(Kind::mul) ? e.args() : Exprs{e}; }

Integer floor_of(const Rational& value) {
  Integer floor;
  mpz_fdiv_q(floor.get_mpz_t(), value.get_num_mpz_t(), value.get_den_mpz_t());
  return floor;
}

size_t bits_of(const Rational& value) {
  return std::max(mpz_sizeinbase(value.get_num_mpz_t(), 2), mpz_sizeinbase(value.get_den_mpz_t(), 2));
}

std::vector<std::pair<Integer, long>> small_factors(Integer number) {
  std::vector<std::pair<Integer, long>> factors;
  constexpr unsigned long kLargestTrial = 5000;
  for (unsigned long trial = 2; trial < kLargestTrial && number >= trial * trial; trial += trial == 2 ? 1 : 2) {
    if (mpz_divisible_ui_p(number.get_mpz_t(), trial) == 0) continue;
    const Integer prime = trial;
    factors.emplace_back(prime, mpz_remove(number.get_mpz_t(), number.get_mpz_t(), prime.get_mpz_t()));
  }
  long count = 1;
  for (long degree = 2; number > 1 && mpz_perfect_power_p(number.get_mpz_t()) != 0;) {
    Integer root;
    if (mpz_root(root.get_mpz_t(), number.get_mpz_t(), degree) == 0) {
      ++degree;
    } else {
      number = root;
      count *= degree;
    }
  }
  if (number > 1) factors.emplace_back(number, count);
  return factors;
}

}  // namespace reckon
