#include "math/kernel/integers.h"

#include <algorithm>
#include "math/arith/modular.h"
#include "math/kernel/rule.h"
#include "math/term/facts.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

// The least composite that passes the strong test to all of these is 318665857834031151167461, which has 79 bits
// (Sorenson and Webster, "Strong pseudoprimes to twelve prime bases").
constexpr std::array kStrongBases = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
constexpr size_t kStronglyTestedBits = 64;

// For a rule that shows a number to be prime, or not to be. `Shows` is given only numbers from 2 up.
template <bool (*Shows)(const Integer& n, bool is_prime)>
Reduction by_primality(const Goal& goal, const Exprs& /*certificate*/) {
  const bool is_denied = goal.statement.is_call("not") && goal.statement.size() == 1;
  const Expr& e = is_denied ? goal.statement[0] : goal.statement;
  if (!e.is_call("is_prime") || e.size() != 1 || !e[0].is_integer()) return std::nullopt;
  return closed_if(e[0].integer() < 2 ? is_denied : Shows(e[0].integer(), !is_denied));
}

bool small_divisor_shows(const Integer& n, bool is_prime) {
  const Integer divisor = small_factors(n)[0].first;
  return !is_prime && divisor > 1 && divisor < n && n % divisor == 0;
}

// Modulo a prime, base^(n - 1) is 1, and 1 has no square roots but 1 and -1.
bool strong_tests_show(const Integer& n, bool is_prime) {
  if (is_prime ? bits_of(n) > kStronglyTestedBits : has_more_digits(n, kMostPrimalityDigits)) return false;
  const Integer last = n - 1;
  const auto twos = mpz_scan1(last.get_mpz_t(), 0);
  return is_prime == std::ranges::all_of(kStrongBases, [&](int base) {
           require_time_for_powers(1, n);
           Integer power = modular_power(base, last >> twos, n);
           bool passes = power == 1 || n == base;
           for (auto k = twos; k > 0 && !passes; --k, power = power * power % n) passes = power == last;
           return passes;
         });
}

bool lucas_lehmer_shows(const Integer& n, bool is_prime) {
  const size_t p = bits_of(n);
  if (!is_prime || mpz_popcount(n.get_mpz_t()) != p || has_more_digits(n, kMostPrimalityDigits)) return false;
  require_time_for_powers(1, n);
  Integer s = 4;
  for (size_t k = 2; k < p; ++k) s = (s * s - 2) % n;
  return s == 0;
}

bool pari_shows(const Integer& n, bool is_prime) {
  return !has_more_digits(n, kMostProvedDigits) && passes_primality_proof(n) == is_prime;
}

// If a^(t + period) is a^t, then a^k depends only on k modulo the period, for all k from t up. A tower of another shape
// fails as `unable`.
Integer tower_residue(const Expr& e, const Integer& m, std::span<const Expr> periods) {
  if (e.is_integer()) return least_residue(e.integer(), m);
  if (e.is(Kind::add) || e.is(Kind::mul)) {
    Integer total = e.is(Kind::mul) ? 1 : 0;
    for (const Expr& part : e.args()) {
      const Integer own = tower_residue(part, m, periods);
      total = e.is(Kind::mul) ? Integer(total * own % m) : Integer(total + own);
    }
    return total % m;
  }
  if (!e.is(Kind::pow) || e.size() != 2) fail(Fault::unable, "This is no tower of whole numbers.");
  const Integer a = tower_residue(e[0], m, periods);
  if (e[1].is_integer() && e[1].integer() >= 0) return modular_power(a, e[1].integer(), m);
  const Integer period = !periods.empty() && periods[0].is_integer() ? periods[0].integer() : 0;
  const Integer t = bits_of(m);
  if (period <= 0 || lower_bound_of_tower(e[1]) < t || modular_power(a, t + period, m) != modular_power(a, t, m))
    fail(Fault::unable, "The powers are not shown to repeat.");
  return modular_power(a, tower_residue(e[1], period, periods.subspan(1)) + t * period, m);
}

bool is_known_remainder(const Expr& e) {
  if (!e.is_call("mod") || e.size() != 2 || !e[1].is_number() || e[1] == 0) return false;
  return e[0].is_number() || (e[0].is_raw() && e[1].is_integer());
}

Reduction by_remainders(const Goal& goal, const Exprs& periods) {
  if (!has_known_remainder(goal.statement)) return std::nullopt;
  const Expr rest = rewrite_down(goal.statement, [&periods](const Expr& e) -> std::optional<Expr> {
    if (!is_known_remainder(e)) return std::nullopt;
    const Rational& m = e[1].value();
    const Rational a = e[0].is_number() ? e[0].value() : Rational(tower_residue(e[0], ::abs(m.get_num()), periods));
    return Rational(a - m * floor_of(a / m));
  });
  return rest[0].is_number() && rest[1].is_number() ? closed_if(decide(rest) == true) : Goals{goal.with(rest)};
}

// For a predicate of `Size` arguments, all whole but the last, that can be read off the prime powers of the first.
template <size_t Size, bool (*Holds)(const Expr& statement, const PrimePowers& powers)>
Reduction by_prime_powers(const Goal& goal, const Exprs& pairs) {
  const Expr& e = goal.statement;
  if (e.size() != Size || !std::all_of(e.args().begin(), e.args().end() - 1, std::mem_fn(&Expr::is_integer)))
    return std::nullopt;
  PrimePowers powers;
  Exprs factors;
  Goals primes;
  for (const Expr& pair : pairs) {
    const long k = pair.size() == 2 && pair[0].is_integer() ? pair[1].small_integer().value_or(0) : 0;
    if (k < 1 || pair[0].integer() <= (powers.empty() ? 1 : powers.back().first)) return std::nullopt;
    powers.emplace_back(pair[0].integer(), k);
    factors.push_back(pow(pair[0], k));
    primes.push_back(goal.with(primality(pair[0].integer())));
  }
  return mul(factors) == e[0] && Holds(e, powers) ? Reduction(primes) : std::nullopt;
}

bool are_listed(const Expr& e, const PrimePowers& powers) { return e[1] == list(as_pairs(powers)); }

Reduction by_listed_powers(const Goal& goal, const Exprs& /*certificate*/) {
  return goal.statement.size() == 2 ? by_prime_powers<2, are_listed>(goal, goal.statement[1].args()) : std::nullopt;
}

Expr product_over(const PrimePowers& powers, const std::function<Expr(const Integer& p, long k)>& factor) {
  Exprs factors;
  for (const auto& [p, k] : powers) factors.push_back(factor(p, k));
  return mul(factors);
}

// The list holds so many whole numbers from 0 up, rising, and each is a member.
bool lists_members(const Expr& all, const Expr& count, const std::function<bool(const Integer&)>& is_member) {
  Integer last = -1;
  return all.is_list() && count == std::ssize(all.args()) && std::ranges::all_of(all.args(), [&](const Expr& e) {
           return e.is_integer() && std::exchange(last, e.integer()) < e.integer() && is_member(last);
         });
}

bool are_all_divisors(const Expr& e, const PrimePowers& powers) {
  return lists_members(e[1], product_over(powers, [](const Integer& /*p*/, long k) { return k + 1; }),
                       [&e](const Integer& d) { return d > 0 && e[0].integer() % d == 0; });
}

// Modulo p^k, the roots of p^(2*j)*u are p^j times those of the unit u, and each of those gives p^j.
bool are_all_square_roots(const Expr& e, const PrimePowers& powers) {
  const Expr count = product_over(powers, [&e](const Integer& p, long k) -> Expr {
    Integer u = least_residue(e[1].integer(), pow(p, k).integer());
    if (u == 0) return pow(p, k / 2);
    const auto v = static_cast<long>(mpz_remove(u.get_mpz_t(), u.get_mpz_t(), p.get_mpz_t()));
    const long twos = std::min(k - v, 3L);  // An odd square is 1 modulo 8, and nothing more is asked of it.
    const bool is_square = v % 2 == 0 && (p == 2 ? u % (1L << twos) == 1 : modular_power(u, p / 2, p) == 1);
    return is_square ? pow(p, v / 2) * pow(2, p == 2 ? twos - 1 : 1) : 0;
  });
  const Integer& m = e[0].integer();
  return lists_members(e[2], count, [&](const Integer& r) { return r < m && (r * r - e[1].integer()) % m == 0; });
}

bool is_least_order(const Expr& e, const PrimePowers& powers) {
  if (!e[2].is_integer() || e[2].integer() < 1) return false;
  const auto gives_one = [&e](const Integer& divisor) {
    return modular_power(e[1].integer(), e[0].integer() / divisor, e[2].integer()) == 1 % e[2].integer();
  };
  return gives_one(1) && std::ranges::none_of(powers, gives_one, &PrimePowers::value_type::first);
}

bool is_totient(const Expr& e, const PrimePowers& powers) {
  return e[1] == product_over(powers, [](const Integer& p, long k) { return pow(p, k) - pow(p, k - 1); });
}

bool is_moebius(const Expr& e, const PrimePowers& powers) {
  return e[1] == product_over(powers, [](const Integer& /*p*/, long k) { return k == 1 ? -1 : 0; });
}

bool is_divisor_sum(const Expr& e, const PrimePowers& powers) {
  return e[2] == product_over(powers, [&e](const Integer& p, long k) {
           return e[1] == 0 ? Expr(k + 1) : (pow(p, e[1] * (k + 1)) - 1) / (pow(p, e[1]) - 1);
         });
}

}  // namespace

Integer lower_bound_of_tower(const Expr& tower) {
  constexpr unsigned long kMostExponent = 64;  // With this, a power of 2 or more is past the bits of any modulus.
  if (tower.is_integer()) return tower.integer();
  const bool is_power = tower.is(Kind::pow) && tower.size() == 2;
  const Exprs bounds = mapped(tower.args(), lower_bound_of_tower);
  if (tower.is(Kind::add)) return add(bounds).integer();
  if (!(is_power || tower.is(Kind::mul)) || std::ranges::any_of(bounds, [](const Expr& e) { return e.value() < 1; }))
    fail(Fault::too_large, "A huge exponent must be built from positive whole numbers.");
  if (!is_power) return mul(bounds).integer();
  const Integer base = std::min(bounds[0].integer(), Integer(Integer(1) << kMostExponent));
  return pow(base, std::min(bounds[1].integer(), Integer(kMostExponent))).integer();
}

Exprs as_pairs(const PrimePowers& powers) {
  Exprs pairs;
  for (const auto& [p, k] : powers) pairs.push_back(list({p, k}));
  return pairs;
}

Expr primality(const Integer& n, bool is_prime) {
  return is_prime ? call("is_prime", {n}) : call("not", {call("is_prime", {n})});
}
Expr remainder_of(const Expr& tower, const Expr& m) { return Expr::node(Kind::call, {tower, m}, "mod"); }
bool has_known_remainder(const Expr& relation) {
  return is_relation(relation) && relation.size() == 2 && any_part(relation, is_known_remainder);
}
Expr factors_into(const Integer& n, const PrimePowers& powers) {
  return predicate("prime powers", {n, list(as_pairs(powers))});
}
Expr has_divisors(const Integer& n, const Expr& all) { return predicate("divisors", {n, all}); }
Expr has_square_roots(const Integer& m, const Integer& a, const Expr& all) {
  return predicate("square roots", {m, a, all});
}
Expr is_order_of(const Integer& k, const Integer& a, const Integer& m) { return predicate("modular order", {k, a, m}); }
Expr has_totient(const Integer& n, const Expr& value) { return predicate("totient", {n, value}); }
Expr has_moebius(const Integer& n, const Expr& value) { return predicate("moebius", {n, value}); }
Expr has_divisor_sum(const Integer& n, const Integer& k, const Expr& value) {
  return predicate("divisor sum", {n, k, value});
}

std::vector<Rule> integer_rules() {
  return {{"small divisor", by_primality<small_divisor_shows>},
          {"strong tests", by_primality<strong_tests_show>},
          {"Lucas-Lehmer", by_primality<lucas_lehmer_shows>},
          {"primality proof", by_primality<pari_shows>, "PARI's primality proof"},
          {"remainder", by_remainders},
          {"?prime powers", by_listed_powers},
          {"?divisors", by_prime_powers<2, are_all_divisors>},
          {"?square roots", by_prime_powers<3, are_all_square_roots>},
          {"?modular order", by_prime_powers<3, is_least_order>},
          {"?totient", by_prime_powers<2, is_totient>},
          {"?moebius", by_prime_powers<2, is_moebius>},
          {"?divisor sum", by_prime_powers<3, is_divisor_sum>}};
}

}  // namespace reckon
