#include "math/areas/integers/factors.h"

#include <algorithm>
#include "math/arith/factoring.h"
#include "math/arith/modular.h"
#include "math/kernel/integers.h"
#include "math/term/flint_values.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

struct SignedPowers {
  int sign = 1;
  PrimePowers above;
  PrimePowers below;
};

bool is_own_factorization(const Rational& number) { return number == 0 || ::abs(number) == 1; }

std::optional<SignedPowers> read_product(const Expr& product) {
  SignedPowers read;
  for (const Expr& factor : factors_of(product)) {
    const auto [base, exponent] = base_and_exponent(factor);
    const long k = exponent.small_integer().value_or(0);
    if (!base.is_integer() || k == 0) return std::nullopt;
    if (factor == -1 && read.sign == 1) {
      read.sign = -1;
    } else {
      (k > 0 ? read.above : read.below).emplace_back(base.integer(), std::abs(k));
    }
  }
  return read;
}

}  // namespace

Expr factor_number(const Rational& number) {
  if (is_own_factorization(number)) return number;
  Exprs factors;
  if (number < 0) factors.emplace_back(-1);
  for (const long side : {1, -1}) {
    for (const auto& [p, k] : prime_powers(side == 1 ? Integer(::abs(number.get_num())) : number.get_den())) {
      factors.push_back(side * k == 1 ? Expr(p) : Expr::raw(Kind::pow, {p, side * k}));
    }
  }
  return factors.size() == 1 ? factors[0] : Expr::raw(Kind::mul, factors);
}

std::optional<Statement> is_prime_factorization(const Rational& number, const Expr& product) {
  if (is_own_factorization(number))
    return product.is_number() ? std::optional(Statement{equation(product, number), "it has no prime factor to show"})
                               : std::nullopt;
  const std::optional<SignedPowers> read = read_product(product);
  if (!read) return std::nullopt;
  return Statement{call("and", {factors_into(read->sign * number.get_num(), read->above),
                                factors_into(number.get_den(), read->below)}),
                   "the factors multiply back, and each is proved prime"};
}

Check check_factored_number(const Rational& number, const Expr& product) {
  if (is_own_factorization(number)) return exactly_if(product == Expr(number), "it has no prime factor to show");
  const std::optional<SignedPowers> read = read_product(product);
  const auto are_rising_primes = [](const PrimePowers& powers) {
    return std::ranges::adjacent_find(powers, std::greater_equal(), &PrimePowers::value_type::first) == powers.end() &&
           std::ranges::all_of(powers, [](const auto& power) { return test_prime(power.first).passed(); });
  };
  const auto is_above = [&number](const auto& power) { return number.get_num() % power.first == 0; };
  const auto is_below = [&number](const auto& power) { return number.get_den() % power.first == 0; };
  return tested_if(read && are_rising_primes(read->above) && are_rising_primes(read->below) &&
                       std::ranges::all_of(read->above, is_above) && std::ranges::all_of(read->below, is_below) &&
                       canonical(product) == Expr(number),
                   "the factors multiply back, and each passes the Baillie-PSW test");
}

Check test_prime(const Integer& n) {
  if (n < 2) return refuted();
  require_time_for_powers(1, n);
  return tested_if(fmpz_is_probabprime(Fmpz(n)) != 0,
                   fmt::format("it passes the Baillie-PSW test; proofs stop at {} digits", kMostProvedDigits));
}

}  // namespace reckon
