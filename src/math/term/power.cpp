// Canonical powers, on the principal branch.
#include <algorithm>
#include <cmath>

#include "math/term/impulse.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

Expr unevaluated(const Expr& base, const Expr& exponent) { return Expr::node(Kind::pow, {base, exponent}); }

bool is_too_long_a_power(const Rational& base, double exponent) {
  if (static_cast<double>(bits_of(base)) * exponent <= kMaxNumberBits) return false;
  long scale = 0;
  const Integer larger = std::max(Integer(::abs(base.get_num())), base.get_den());
  const double bits = std::log2(mpz_get_d_2exp(&scale, larger.get_mpz_t())) + static_cast<double>(scale);
  return bits * exponent > kMaxNumberBits;
}

Expr whole_power(const Rational& base, const Integer& exponent) {
  if (base == -1) return exponent % 2 == 0 ? 1 : -1;
  if (!exponent.fits_sint_p() || is_too_long_a_power(base, std::abs(exponent.get_d()))) {
    fail(Fault::too_large,
         "A power has over ten million digits. Try mod(a^k, m) for its last digits, or k*log(a, 10) "
         "for its size.");
  }
  Rational power;
  const auto count = static_cast<unsigned long>(std::abs(exponent.get_si()));
  mpz_pow_ui(power.get_num_mpz_t(), base.get_num_mpz_t(), count);
  mpz_pow_ui(power.get_den_mpz_t(), base.get_den_mpz_t(), count);
  if (exponent < 0) mpq_inv(power.get_mpq_t(), power.get_mpq_t());
  return power;
}

// exp(i*pi*turn), written out if its parts are simple.
std::optional<Expr> on_unit_circle(const Rational& turn) {
  if (turn.get_den() > 4 && turn.get_den() != 6) return std::nullopt;
  return cos(Expr(turn) * pi()) + imaginary_unit() * sin(Expr(turn) * pi());
}

Expr numeric_power(const Rational& base, const Rational& exponent) {
  if (exponent.get_den() == 1) return whole_power(base, exponent.get_num());
  if (base > 0) return mul({unevaluated(base, exponent)});
  const Integer whole = floor_of(exponent);
  const Expr unit =
      on_unit_circle(exponent).value_or(whole_power(-1, whole) * unevaluated(-1, Rational(exponent - whole)));
  return base == -1 ? unit : numeric_power(-base, exponent) * unit;
}

Expr exponential(const Expr& exponent) {
  Exprs outside;
  Exprs inside;
  for (const Expr& term : terms_of(exponent)) {
    const auto [coefficient, rest] = split_coefficient(term);
    std::optional<Expr> pulled;
    if (rest.is_call("log")) {
      pulled = pow(rest[0], coefficient);
    } else if (rest.is(Kind::mul) && std::ranges::count(rest.args(), imaginary_unit()) > 0) {
      const Expr turn = term / (imaginary_unit() * pi());
      if (turn.is_number()) pulled = on_unit_circle(turn.value());
      if (!turn.is_number() && turn.known(kInteger)) pulled = pow(-1, turn);
    }
    (pulled ? outside : inside).push_back(pulled.value_or(term));
  }
  if (outside.empty()) return unevaluated(euler_e(), exponent);
  return mul(outside) * exp(add(inside));
}

[[noreturn]] void refuse_infinite_power() {
  fail(Fault::undefined, "This power of or to infinity has no value. Try limit(...).");
}

bool is_infinite_multiple(const Expr& e) { return e.has_infinity() && std::ranges::any_of(factors_of(e), is_infinite); }

Expr infinite_power(const Expr& base, const Expr& exponent) {
  if (is_infinite(base) && exponent.known(kNegative)) return 0;
  if (base == infinity() && exponent.known(kPositive)) return base;
  if (is_infinite(base) && exponent.is_integer() && exponent != 0)
    return exponent.integer() % 2 == 0 ? infinity() : base;
  if (is_infinite(exponent) && !base.has_infinity()) {
    const Expr growth = (abs(base) - 1) * (exponent == infinity() ? 1 : -1);
    if (growth.known(kNegative)) return 0;
    if (growth.known(kPositive) && base.known(kPositive)) return infinity();
  }
  refuse_infinite_power();
}

Expr power_of_power(const Expr& base, const Expr& exponent) {
  const Expr& inner = base[1];
  const bool small = inner.is_number() && ::abs(inner.value()) < 1;
  if (exponent.known(kInteger) || small || (base[0].known(kNonnegative) && inner.known(kReal))) {
    return pow(base[0], inner * exponent);
  }
  if (base[0].known(kReal) && inner.is_integer() && inner.integer() % 2 == 0)
    return pow(abs(base[0]), inner * exponent);
  return unevaluated(base, exponent);
}

Expr power_of_product(const Expr& base, const Expr& exponent) {
  Exprs outside;
  Exprs inside;
  for (const Expr& factor : base.args()) {
    if (exponent.is_integer() || (exponent.is_number() && factor.known(kNonnegative))) {
      outside.push_back(pow(factor, exponent));
    } else if (exponent.is_number() && factor != -1 && factor.known(kNegative)) {
      const Expr opposite = -factor;  // If that is -1 times the factor, pow() would come back here.
      outside.push_back(opposite.is(Kind::mul) ? unevaluated(opposite, exponent) : pow(opposite, exponent));
      inside.emplace_back(-1);
    } else {
      inside.push_back(factor);
    }
  }
  if (outside.empty()) return unevaluated(base, exponent);
  if (!inside.empty()) outside.push_back(pow(mul(inside), exponent));
  return mul(outside);
}

// (-1)^(n + 2*k + 1) is -(-1)^n for whole k.
Expr power_of_minus_one(const Expr& exponent) {
  Exprs kept;
  int sign = 1;
  for (const Expr& term : terms_of(exponent)) {
    const auto [coefficient, rest] = split_coefficient(term);
    if (coefficient.get_den() != 1 || !rest.known(kInteger)) {
      kept.push_back(term);
    } else if (coefficient.get_num() % 2 != 0) {
      if (rest == 1) sign = -sign;
      if (rest != 1) kept.push_back(rest);
    }
  }
  return kept.empty() ? Expr(sign) : sign * unevaluated(-1, add(kept));
}

// 8^(log(3)/log(2)) is 27.
Expr power_of_positive_number(const Expr& base, const Expr& exponent) {
  for (const Expr& factor : exponent.has_symbols() ? Exprs() : factors_of(exponent)) {
    if (!factor.is(Kind::pow) || !factor[0].is_call("log") || factor[1] != -1) continue;
    if (const Expr times = log(base) * factor; times.is_number()) return exp(times * exponent * factor[0]);
  }
  return unevaluated(base, exponent);
}

Expr power_of_call(const Expr& base, const Expr& exponent) {
  if (!exponent.is_integer()) return unevaluated(base, exponent);
  if (base.is_call("abs") && base[0].known(kReal) && exponent.integer() % 2 == 0) return pow(base[0], exponent);
  const auto is_complex = [](const Expr& e) {
    return e == imaginary_unit() || (e.is(Kind::symbol) && !e.known(kReal));
  };
  if (base.is_call("cbrt") && exponent.integer() % 3 == 0 && !any_part(base, is_complex))
    return pow(base[0], exponent / 3);
  return unevaluated(base, exponent);
}

}  // namespace

Expr pow(const Expr& base, const Expr& exponent) {
  if (!is_scalar(base) || !is_scalar(exponent))
    fail(Fault::bad_input, "A list, a condition or text cannot be in this power.");
  if (is_infinite(base) || is_infinite(exponent)) return infinite_power(base, exponent);
  if ((exponent == 0 && is_infinite_multiple(base)) || (base == 1 && is_infinite_multiple(exponent)))
    refuse_infinite_power();
  if (exponent == 0 || base == 1) return 1;
  if (exponent == 1) return base;
  if (is_impulse(base))
    fail(Fault::undefined, "dirac cannot be multiplied by itself, raised to a power or divided by.");
  if (base == 0) {
    if (exponent.known(kNegative))
      fail(Fault::undefined, "Division by zero. For the behaviour nearby, try limit(...).");
    return exponent.known(kPositive) ? base : unevaluated(base, exponent);
  }
  switch (base.kind()) {
    case Kind::number:
      if (exponent.is_number()) return numeric_power(base.value(), exponent.value());
      if (base.value() > 0) return power_of_positive_number(base, exponent);
      return base == -1 ? power_of_minus_one(exponent) : unevaluated(base, exponent);
    case Kind::constant:
      if (base.name() == "i" && exponent.is_number()) {
        if (!exponent.is_integer()) return pow(-1, exponent / 2);
        const unsigned long turn = mpz_fdiv_ui(exponent.integer().get_mpz_t(), 4);
        return (turn < 2 ? 1 : -1) * (turn % 2 == 0 ? Expr(1) : base);
      }
      return base.name() == "e" ? exponential(exponent) : unevaluated(base, exponent);
    case Kind::pow:
      return power_of_power(base, exponent);
    case Kind::mul:
      return power_of_product(base, exponent);
    case Kind::call:
      return power_of_call(base, exponent);
    default:
      return unevaluated(base, exponent);
  }
}

std::pair<Expr, Expr> base_and_exponent(const Expr& e) {
  return e.is(Kind::pow) ? std::pair(e[0], e[1]) : std::pair(e, Expr(1));
}

}  // namespace reckon
