// Congruences, digits and continued fractions.
#include "base/text.h"
#include "math/areas/integers/ops.h"
#include "math/arith/decimal.h"
#include "math/arith/factoring.h"
#include "math/arith/pari.h"
#include "math/evidence/zero.h"
#include "math/language/legacy.h"
#include "math/methods/rounding.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr size_t kMaxRoots = 100'000;

Integer residue(const Integer& a, const Integer& m) {
  Integer r;
  mpz_mod(r.get_mpz_t(), a.get_mpz_t(), m.get_mpz_t());
  return r;
}

const Integer& modulus_of(const Expr& m) {
  if (!m.is_integer() || m.value() <= 0)
    fail(m == 0 ? Fault::undefined : Fault::bad_input, "A modulus is a positive whole number, not {}.", quote(m));
  return m.integer();
}

Integer inverse_mod(const Integer& a, const Integer& m) {
  Integer inverse;
  if (mpz_invert(inverse.get_mpz_t(), a.get_mpz_t(), m.get_mpz_t()) == 0) {
    fail(Fault::undefined, "{} has no inverse modulo {}: they share the factor {}.", quote(a), quote(m),
         quote(Integer(gcd(a, m))));
  }
  return inverse;
}

Integer power_mod(const Integer& a, const Integer& k, const Integer& m) {
  Integer power;
  mpz_powm(power.get_mpz_t(), (k < 0 ? inverse_mod(a, m) : a).get_mpz_t(), Integer(::abs(k)).get_mpz_t(),
           m.get_mpz_t());
  return power;
}

Integer totient(const Integer& m) {
  Integer count = m;
  for (const auto& power : prime_powers(m)) count = count / power.first * (power.first - 1);
  return count;
}

// The residue of an expression that is too large to form. `value` gives the parts that are not.
class TowerReducer {
 public:
  explicit TowerReducer(LegacyEvaluator& evaluator) : evaluator_(evaluator) {}

  std::optional<Expr> value(const Expr& raw) const {
    const bool steep = any_part(raw, [this](const Expr& e) { return e.is(Kind::pow) && is_steep(e); });
    return steep ? std::nullopt : std::optional(canonical(evaluator_.evaluate(raw)));
  }

  Integer reduce(const Expr& raw, const Integer& m) const {
    if (m == 1) return 0;
    if (const auto small = value(raw)) {
      if (!small->is_integer()) fail(Fault::too_large, "A huge power can be reduced only among whole numbers.");
      return residue(small->integer(), m);
    }
    if (raw.is(Kind::pow)) {
      if (const auto k = value(raw[1]); k && k->is_integer() && k->value() >= 0)
        return power_mod(reduce(raw[0], m), k->integer(), m);
      // Past log2(m), powers repeat with period totient(m), coprime or not.
      if (!is_positive_tower(raw[1]))
        fail(Fault::too_large, "A huge exponent must be built from positive whole numbers.");
      const Integer period = totient(m);
      return power_mod(reduce(raw[0], m), reduce(raw[1], period) + period * mpz_sizeinbase(m.get_mpz_t(), 2), m);
    }
    if (raw.is(Kind::call)) fail(Fault::too_large, "A huge power inside {} cannot be reduced.", raw.name());
    Integer total = raw.is(Kind::mul) ? 1 : 0;
    for (const Expr& part : raw.args())
      total = raw.is(Kind::mul) ? Integer(total * reduce(part, m)) : Integer(total + reduce(part, m));
    return residue(total, m);
  }

 private:
  bool is_steep(const Expr& power) const {
    const auto k = value(power[1]);
    if (!k) return true;
    if (!k->is_integer() || k->value() < 100'000) return false;
    const auto base = value(power[0]);
    return !base || (base->is_integer() && ::abs(base->value()) > 1);
  }

  bool is_positive_tower(const Expr& raw) const {
    if (const auto small = value(raw)) return small->is_integer() && small->value() > 0;
    if (raw.is(Kind::pow) && value(raw[0]) == Expr(1)) return false;
    return !raw.is(Kind::call) && std::ranges::all_of(raw.args(), [&](const Expr& part) {
      const auto small = value(part);
      return (raw.is(Kind::add) && small && small->small_integer()) || is_positive_tower(part);
    });
  }

  LegacyEvaluator& evaluator_;
};

Expr plain_mod(const Expr& value, const Expr& m) {
  if (value.is_list()) return list(mapped(value.args(), [&m](const Expr& item) { return plain_mod(item, m); }));
  if (value.has_symbols() || m.has_symbols()) return call("mod", {value, m});
  return value - m * round_constants(call("floor", {value / m}));
}

Answer mod(const Args& a) {
  const TowerReducer reducer(a.evaluator);
  const auto value = reducer.value(a[0]);
  const auto is_fraction = [](const Expr& e) { return e.is_number() && !e.is_integer(); };
  if (value && (value->is_number() || value->is_list()) && any_part(*value, is_fraction) && a[1].is_integer())
    a.evaluator.findings.note("This is the remainder of a fraction. For a modular inverse, use inverse_mod(a, m).");
  if (value) return checked(plain_mod(*value, a[1]), exactly("exact arithmetic"));
  if (a[1].has_symbols()) fail(Fault::too_large, "A huge power needs a whole number as its modulus.");
  const Integer m = modulus_of(abs(a[1]));
  const Integer r = reducer.reduce(a[0], m);
  return checked(plain_mod(r, a[1]), exactly_if(reducer.reduce(a[0], 3 * m) % m == r,
                                                "exact modular arithmetic, the same under a second modulus"));
}

// Lifts the roots modulo p one power at a time.
std::vector<Integer> square_roots(const Integer& a, const Integer& p, long k) {
  std::set<Integer> roots;
  if (const auto root = p == 2 ? residue(a, 2) : square_root_modulo_prime(residue(a, p), p))
    roots = {*root, residue(-*root, p)};
  Integer modulus = p;
  for (; k > 1; --k, modulus *= p) {
    std::set<Integer> lifted;
    for (const Integer& r : roots) {
      const Integer miss = residue((a - r * r) / modulus, p);
      if (2 * r % p != 0) lifted.insert(r + modulus * residue(miss * inverse_mod(2 * r, p), p));
      for (Integer t = 0; 2 * r % p == 0 && miss == 0 && t < p; ++t) {
        lifted.insert(r + t * modulus);
        if (lifted.size() > kMaxRoots) fail(Fault::too_large, "There are over 100,000 square roots.");
      }
    }
    roots = lifted;
  }
  return {roots.begin(), roots.end()};
}

// Joins x = r (mod m) into the pair. The moduli need not be coprime.
void join_congruence(std::pair<Integer, Integer>& known, const Integer& r, const Integer& m) {
  auto& [x, modulus] = known;
  const Integer common = gcd(modulus, m);
  if ((r - x) % common != 0) fail(Fault::undefined, "The congruences contradict each other modulo {}.", quote(common));
  x += modulus * residue((r - x) / common * inverse_mod(modulus / common, m / common), m / common);
  modulus *= m / common;
}

Answer sqrt_mod(const Args& a) {
  std::vector<std::pair<Integer, Integer>> roots = {{0, 1}};
  for (const auto& [p, k] : prime_powers(modulus_of(a[1]))) {
    std::vector<std::pair<Integer, Integer>> joined;
    for (const Integer& local : square_roots(a.integer(0), p, k)) {
      for (const auto& root : roots) join_congruence(joined.emplace_back(root), local, pow(p, k).integer());
      if (joined.size() > kMaxRoots) fail(Fault::too_large, "There are over 100,000 square roots.");
    }
    roots = joined;
  }
  std::ranges::sort(roots);
  Exprs values;
  for (const auto& root : roots) values.emplace_back(root.first);
  return list(values);
}

Check check_sqrt_mod(const Args& a, const Expr& answer) {
  const Integer& m = a.integer(1);
  const auto is_root = [&](const Integer& r) { return r >= 0 && r < m && (r * r - a.integer(0)) % m == 0; };
  if (!std::ranges::all_of(answer.args(), [&](const Expr& r) { return is_root(r.integer()); })) return refuted();
  if (m > 100'000) return exactly("each root squares to it");
  size_t count = 0;
  for (Integer r = 0; r < m; ++r) count += is_root(r) ? 1 : 0;
  return exactly_if(count == answer.size(), "each root squares to it, and no other residue does");
}

Integer order_of(const Integer& a, const Integer& m) {
  inverse_mod(a, m);
  Integer order = totient(m);
  for (const auto& power : prime_powers(order)) {
    while (order % power.first == 0 && power_mod(a, order / power.first, m) == 1) order /= power.first;
  }
  return order;
}

bool has_order(const Integer& a, const Integer& order, const Integer& m) {
  return order > 0 && power_mod(a, order, m) == 1 % m &&
         std::ranges::none_of(prime_powers(order),
                              [&](const auto& power) { return power_mod(a, order / power.first, m) == 1 % m; });
}

Answer primitive_root(const Args& a) {
  const Integer& m = modulus_of(a[0]);
  if (m > 4 && (m % 4 == 0 || prime_powers(m % 2 == 0 ? Integer(m / 2) : m).size() > 1)) {
    fail(Fault::undefined, "Only 1, 2, 4, p^k and 2*p^k, for odd primes p, have primitive roots.");
  }
  const Integer order = totient(m);
  Integer g = m == 1 ? 0 : 1;
  while (!has_order(g, order, m)) ++g;
  return Expr(g);
}

Answer discrete_log(const Args& a) {
  const Integer& m = modulus_of(a[2]);
  const Integer target = residue(a.integer(0), m);
  // The part of m that shares primes with the base is settled within log2(m) steps.
  const auto steps = static_cast<long>(mpz_sizeinbase(m.get_mpz_t(), 2));
  for (long k = 0; k <= steps; ++k) {
    if (power_mod(a.integer(1), k, m) == target) return Expr(k);
  }
  const Integer coprime = m / gcd(power_mod(a.integer(1), steps, m), m);
  const bool may_exist = coprime > 1 && gcd(target, coprime) == 1 && target % (m / coprime) == 0;
  auto k = may_exist ? discrete_logarithm(target % coprime, residue(a.integer(1), coprime), coprime) : std::nullopt;
  if (!k) fail(Fault::undefined, "No power of {} is {} modulo {}.", quote(a[1]), quote(a[0]), quote(a[2]));
  Integer least = *k;
  while (least <= steps) least += order_of(a.integer(1), coprime);
  return Expr(least);
}

Answer crt(const Args& a) {
  if (a[0].size() != a[1].size() || !std::ranges::all_of(a[0].args(), &Expr::is_integer))
    fail(Fault::bad_input, "Give one whole residue for each modulus.");
  std::pair<Integer, Integer> known = {0, 1};
  for (size_t i = 0; i < a[0].size(); ++i) join_congruence(known, a[0][i].integer(), modulus_of(a[1][i]));
  Answer answer = Expr(known.first);
  answer.notes.push_back(fmt::format("All solutions are this modulo {}.", quote(known.second)));
  return answer;
}

Check check_crt(const Args& a, const Expr& answer) {
  Integer period = 1;
  for (size_t i = 0; i < a[0].size(); ++i) {
    if ((answer.integer() - a[0][i].integer()) % a[1][i].integer() != 0) return refuted();
    period = lcm(period, a[1][i].integer());
  }
  return exactly_if(answer.value() >= 0 && answer.value() < period, "it satisfies each congruence");
}

Answer continued_fraction(const Args& a) {
  const auto count = static_cast<size_t>(a.has(1) ? a.within(1, 1, 100'000) : a[0].is_number() ? 100'000'000 : 20);
  if (!a[0].known(kReal) || a[0].has_symbols()) fail(Fault::bad_input, "continued_fraction takes a real number.");
  for (long bits = 8 * static_cast<long>(count) + 128;; bits *= 4) {
    // The terms on which both ends of an enclosure agree are the number's own.
    const Precision working(a[0].is_number() ? 64 : bits);
    const Ball ball = enclose(a[0]);
    const Rational radius =
        a[0].is_number()
            ? 0
            : Ball::power_of_two(static_cast<long>(std::max(ball.log_radius(), -2.0 * static_cast<double>(bits))) + 1)
                  .to_rational();
    Rational low = (a[0].is_number() ? a[0].value() : ball.to_rational()) - radius;
    Rational high = low + 2 * radius;
    Exprs terms;
    while (terms.size() < count && floor_of(low) == floor_of(high)) {
      const Integer term = floor_of(low);
      terms.emplace_back(term);
      if (low == term || high == term) break;
      low = 1 / (low - term);
      high = radius == 0 ? low : 1 / (high - term);
    }
    if (terms.size() == count || radius == 0 || a[0].has_decimals()) return list(terms);
    if (bits > 500 * static_cast<long>(count) + 10'000)
      fail(Fault::unable, "The number may be rational. Simplify it first.");
  }
}

Check check_continued_fraction(const Args& a, const Expr& answer) {
  std::array<Integer, 2> above = {0, 1};
  std::array<Integer, 2> below = {1, 0};
  for (const Expr& term : answer.args()) {
    above = {above[1], term.integer() * above[1] + above[0]};
    below = {below[1], term.integer() * below[1] + below[0]};
  }
  if (below[1] <= 0) return refuted();
  const auto sign = sign_of(
      (a[0] - Expr(above[1]) / below[1]) * (a[0] - Expr(Integer(above[0] + above[1])) / Integer(below[0] + below[1])),
      a.scope);
  return sign ? exactly_if(*sign <= 0, "the number lies where these terms put it")
              : unchecked("it is too close to its last convergent");
}

void push_digits(const Integer& n, const Integer& base, size_t count, Exprs& out) {
  if (count == 1) return out.push_back(n);
  const Integer scale = pow(base, static_cast<long>(count / 2)).integer();
  push_digits(n / scale, base, count - count / 2, out);
  push_digits(n % scale, base, count / 2, out);
}

Integer from_digits(const Exprs& digits, const Integer& base, size_t from, size_t to) {
  if (to - from == 1) return digits[from].integer();
  const size_t middle = (from + to) / 2;
  return from_digits(digits, base, from, middle) * pow(base, static_cast<long>(to - middle)).integer() +
         from_digits(digits, base, middle, to);
}

Answer digits(const Args& a) {
  if (a.integer(1) < 2) fail(Fault::bad_input, "A base is at least 2.");
  const size_t most = bits_of(a[0].value()) / (bits_of(a[1].value()) - 1) + 1;
  if (most > 2'000'000) fail(Fault::too_large, "Digits are listed for numbers of up to about a million digits.");
  Exprs all;
  push_digits(::abs(a.integer(0)), a.integer(1), most, all);
  return list(Exprs(std::find_if(all.begin(), all.end() - 1, [](const Expr& d) { return d != 0; }), all.end()));
}

Check check_digits(const Args& a, const Expr& answer) {
  const bool in_range =
      std::ranges::all_of(answer.args(), [&a](const Expr& d) { return d.value() >= 0 && d.value() < a[1].value(); });
  return exactly_if(in_range && from_digits(answer.args(), a.integer(1), 0, answer.size()) == ::abs(a.integer(0)),
                    "the digits give the number back");
}

Answer xgcd(const Args& a) {
  std::array<Integer, 3> r;
  mpz_gcdext(r[0].get_mpz_t(), r[1].get_mpz_t(), r[2].get_mpz_t(), a.integer(0).get_mpz_t(), a.integer(1).get_mpz_t());
  return list({r[0], r[1], r[2]});
}

Check check_xgcd(const Args& a, const Expr& r) {
  const auto divides = [&r](const Integer& n) {
    return mpz_divisible_p(n.get_mpz_t(), r[0].integer().get_mpz_t()) != 0;
  };
  return exactly_if(
      r[0].value() >= 0 && r[1] * a[0] + r[2] * a[1] == r[0] && divides(a.integer(0)) && divides(a.integer(1)),
      "s*a + t*b is g, and g divides both");
}

Check check_power_mod(const Args& a, const Expr& answer) {
  const Integer& m = a.integer(2);
  const Integer k = ::abs(a.integer(1));
  Integer power = 1;
  for (auto bit = mpz_sizeinbase(k.get_mpz_t(), 2); bit-- > 0;)
    power = power * power * (mpz_tstbit(k.get_mpz_t(), bit) != 0 ? a.integer(0) : 1) % m;
  const Integer gap = a.integer(1) < 0 ? Integer(power * answer.integer() - 1) : Integer(power - answer.integer());
  return exactly_if(gap % m == 0 && answer.value() >= 0 && answer.value() < m,
                    "plain repeated squaring gives the same");
}

Check check_jacobi(const Args& a, const Expr& answer) {
  Integer top = residue(a.integer(0), a.integer(1));
  Integer bottom = a.integer(1);
  int sign = 1;
  while (top != 0) {
    for (; top % 2 == 0; top /= 2) sign *= bottom % 8 == 3 || bottom % 8 == 5 ? -1 : 1;
    sign *= top % 4 == 3 && bottom % 4 == 3 ? -1 : 1;
    bottom = std::exchange(top, Integer(bottom % top));
  }
  return exactly_if(answer == (bottom == 1 ? sign : 0), "quadratic reciprocity gives the same");
}

}  // namespace

std::vector<Op> modular_ops() {
  return from_legacy({
      {"mod",
       "a:held, m",
       "The remainder, which has the sign of m. A huge power is never formed, so towers work.",
       {{"mod(7^7^7^7, 1000)", "343"}, {"mod(-7, 3)", "2"}},
       {mod},
       nullptr,
       "modulo remainder last digits congruence"},
      {"power_mod",
       "a:integer, k:integer, m:integer",
       "a^k modulo m. k may be negative.",
       {{"power_mod(2, 1000, 1009)", "942"}},
       {[](const Args& a) { return Expr(power_mod(a.integer(0), a.integer(1), modulus_of(a[2]))); }},
       check_power_mod,
       "modular exponentiation"},
      {"inverse_mod",
       "a:integer, m:integer",
       "The inverse of a modulo m.",
       {{"inverse_mod(3, 11)", "4"}},
       {[](const Args& a) { return Expr(inverse_mod(a.integer(0), modulus_of(a[1]))); }},
       [](const Args& a, const Expr& r) {
         return exactly_if((r.integer() * a.integer(0) - 1) % a.integer(1) == 0, "the product is 1 modulo m");
       },
       "modular"},
      {"sqrt_mod",
       "a:integer, m:integer",
       "All square roots of a modulo m.",
       {{"sqrt_mod(4, 15)", "[2, 7, 8, 13]"}},
       {sqrt_mod},
       check_sqrt_mod,
       "quadratic residue modular"},
      {"discrete_log",
       "a:integer, base:integer, m:integer",
       "The least k with base^k = a modulo m.",
       {{"discrete_log(8, 3, 17)", "10"}},
       {discrete_log},
       [](const Args& a, const Expr& k) {
         return exactly_if(power_mod(a.integer(1), k.integer(), a.integer(2)) == residue(a.integer(0), a.integer(2)),
                           "that power of the base is a");
       }},
      {"crt",
       "residues:list, moduli:list",
       "The least solution of simultaneous congruences. The moduli need not be coprime.",
       {{"crt([2, 3, 2], [3, 5, 7])", "23"}},
       {crt},
       check_crt,
       "chinese remainder theorem"},
      {"xgcd",
       "a:integer, b:integer",
       "[g, s, t] with g = gcd(a, b) = s*a + t*b.",
       {{"xgcd(240, 46)", "[2, -9, 47]"}},
       {xgcd},
       check_xgcd,
       "extended euclid bezout"},
      {"jacobi",
       "a:integer, n:integer",
       "The Jacobi symbol, for odd positive n; the Legendre symbol if n is prime.",
       {{"jacobi(2, 15)", "1"}},
       {[](const Args& a) {
         if (modulus_of(a[1]) % 2 == 0) fail(Fault::bad_input, "n must be odd.");
         return Expr(mpz_jacobi(a.integer(0).get_mpz_t(), a.integer(1).get_mpz_t()));
       }},
       check_jacobi},
      {"multiplicative_order",
       "a:integer, m:integer",
       "The least k > 0 with a^k = 1 modulo m.",
       {{"multiplicative_order(2, 7)", "3"}},
       {[](const Args& a) { return Expr(order_of(a.integer(0), modulus_of(a[1]))); }},
       [](const Args& a, const Expr& k) {
         return exactly_if(has_order(a.integer(0), k.integer(), a.integer(1)), "a^k is 1, and no a^(k/p) is");
       },
       "period"},
      {"primitive_root",
       "m:integer",
       "The least generator of the units modulo m.",
       {{"primitive_root(23)", "5"}},
       {primitive_root},
       [](const Args& a, const Expr& g) {
         return exactly_if(
             gcd(g.integer(), a.integer(0)) == 1 && order_of(g.integer(), a.integer(0)) == totient(a.integer(0)),
             "its order is totient(m)");
       }},
      {"continued_fraction",
       "x, terms:integer?",
       "The terms of the simple continued fraction: all for a fraction, else 20.",
       {{"continued_fraction(pi, 5)", "[3, 7, 15, 1, 292]"}},
       {continued_fraction},
       check_continued_fraction},
      {"digits",
       "n:integer, base:integer=10",
       "The digits of |n|, most significant first.",
       {{"digits(255, 16)", "[15, 15]"}},
       {digits},
       check_digits,
       "binary hexadecimal convert"},
  });
}

}  // namespace reckon
