// Congruences, digits and continued fractions.
#include "math/areas/integers/certificates.h"
#include "math/areas/integers/congruences.h"
#include "math/areas/integers/expansions.h"
#include "math/areas/integers/ops.h"
#include "math/areas/integers/orders.h"
#include "math/areas/integers/remainders.h"
#include "math/arith/polynomial.h"
#include "math/kernel/counts.h"
#include "math/kernel/integers.h"

namespace reckon {
namespace {

// These stay raw, so that the kernel works them out.
Expr raw_power(const Integer& a, const Integer& k) { return Expr::raw(Kind::pow, {a, k}); }
Expr raw_product(const Expr& a, const Expr& b) { return Expr::raw(Kind::mul, {a, b}); }

Expr congruent(const Expr& a, const Expr& b, const Integer& m) {
  return equation(remainder_of(a, m), remainder_of(b, m));
}
Expr incongruent(const Expr& a, const Expr& b, const Integer& m) { return call("not", {congruent(a, b, m)}); }
Expr is_multiple(const Integer& n, const Integer& d) { return equation(d == 0 ? Expr(n) : remainder_of(n, d), 0); }
Expr is_least_residue(const Integer& r, const Integer& m) { return equation(remainder_of(r, m), r); }

Statement share_a_factor(const Integer& a, const Integer& m) {
  const Integer d = gcd(a, m);
  return {call("and", {relation(">", d, 1), is_multiple(a, d), is_multiple(m, d)}), "a and m share a factor"};
}

Expr is_remainder(const Expr& a, const Expr& m, const Expr& r) {
  if (a.is_list()) {
    if (!r.is_list() || r.size() != a.size()) return boolean(false);
    Exprs members;
    for (size_t i = 0; i < a.size(); ++i) members.push_back(is_remainder(a[i], m, r[i]));
    return call("and", members);
  }
  if (a.is_raw() || (a.is_number() && m.is_number()) || a.has_symbols() || m.has_symbols())
    return equation(remainder_of(a, m), r);
  const Expr quotient = cancel((a - r) / m);
  if (!quotient.is_integer()) return boolean(false);
  return call("and", {equation(a, quotient * m + r), relation(">=", r / m, 0), relation("<", r / m, 1)});
}

std::optional<Statement> states_remainder(const Remainder& q, const Candidate& answer) {
  if (!answer.has_value()) return Statement{equation(q.m, 0), "the modulus is 0"};
  if (q.m == 0 || !q.dividend().why_none.empty()) return std::nullopt;
  return Statement{is_remainder(q.dividend().value, q.m, answer.value), "exact arithmetic"};
}

std::optional<Statement> states_inverse(const Expr& a, const Integer& m, const Candidate& answer) {
  const std::optional<Integer> r = whole_value(answer);
  if (!r) return std::nullopt;
  return Statement{call("and", {congruent(raw_product(a, *r), 1, m), is_least_residue(*r, m)}),
                   "the product is 1 modulo m"};
}

std::optional<Statement> states_power(const ModularPower& q, const Candidate& answer) {
  if (q.k < 0) return answer.has_value() ? states_inverse(raw_power(q.a, -q.k), q.m, answer) : share_a_factor(q.a, q.m);
  if (!answer.has_value()) return std::nullopt;
  return Statement{equation(remainder_of(raw_power(q.a, q.k), q.m), answer.value), "exact modular arithmetic"};
}

std::optional<Statement> states_square_roots(const ResidueClass& q, const Candidate& answer) {
  return Statement{has_square_roots(q.m, q.a, answer.value),
                   "each squares to it, and the prime factors of m give that many"};
}

// A solution is one modulo d, so it is k modulo n. Those below k are tried one by one.
std::optional<Statement> states_logarithm(const DiscreteLog& q, const Candidate& answer) {
  const std::vector<Integer> w = whole_numbers(answer.witnesses).value_or(std::vector<Integer>());
  if (w.size() != (answer.has_value() ? 3 : 5)) return std::nullopt;
  const auto [d, n, k] = std::tie(w[0], w[1], w[2]);
  if (d < 1 || n < 1 || k / n > bits_of(q.m)) return std::nullopt;
  const auto power = [&q](const Integer& exponent) { return raw_power(q.base, exponent); };
  Exprs parts = {is_multiple(q.m, d), is_order_of(n, q.base, d), congruent(power(k), q.a, d)};
  for (Integer j = k - n; j >= 0; j -= n) parts.push_back(incongruent(power(j), q.a, q.m));
  if (answer.has_value()) {
    parts.insert(parts.end(), {equation(answer.value, k), congruent(power(k), q.a, q.m)});
    return Statement{call("and", parts), "that power of the base is a, and the base's order rules out a smaller one"};
  }
  const auto [divisor, e] = std::tie(w[3], w[4]);
  parts.insert(parts.end(), {is_multiple(q.m, divisor), congruent(power((k + n) * e), power(k * e), divisor),
                             incongruent(power(k * e), raw_power(q.a, e), divisor)});
  return Statement{call("and", parts), "the divisors of m leave no exponent"};
}

std::optional<Statement> states_least_solution(const Congruences& q, const Candidate& answer) {
  if (!answer.has_value()) {
    if (answer.witnesses.size() != 2) return std::nullopt;
    const auto i = static_cast<size_t>(answer.witnesses[0].small_integer().value_or(-1));
    const auto j = static_cast<size_t>(answer.witnesses[1].small_integer().value_or(-1));
    if (std::max(i, j) >= q.moduli.size()) return std::nullopt;
    return Statement{incongruent(q.residues[i], q.residues[j], gcd(q.moduli[i].integer(), q.moduli[j].integer())),
                     "two of the congruences contradict each other"};
  }
  const std::optional<Integer> x = whole_value(answer);
  if (!x) return std::nullopt;
  Exprs parts;
  Integer period = 1;
  for (size_t i = 0; i < q.moduli.size(); ++i) {
    parts.push_back(congruent(*x, q.residues[i], q.moduli[i].integer()));
    period = lcm(period, q.moduli[i].integer());
  }
  parts.push_back(is_least_residue(*x, period));
  return Statement{call("and", parts), "it satisfies each congruence, and is below the lcm of the moduli"};
}

std::optional<Statement> states_bezout(const Bezout& q, const Candidate& answer) {
  const Expr& r = answer.value;
  if (!r.is_list() || r.size() != 3 || !whole_numbers(r.args())) return std::nullopt;
  return Statement{call("and", {relation(">=", r[0], 0), equation(r[1] * q.a + r[2] * q.b, r[0]),
                                is_multiple(q.a, r[0].integer()), is_multiple(q.b, r[0].integer())}),
                   "s*a + t*b is g, and g divides both"};
}

std::optional<Statement> states_order(const ResidueClass& q, const Candidate& answer) {
  if (!answer.has_value()) return share_a_factor(q.a, q.m);
  const std::optional<Integer> k = whole_value(answer);
  if (!k) return std::nullopt;
  return Statement{is_order_of(*k, q.a, q.m), "a^k is 1, and no a^(k/p) is"};
}

std::optional<Statement> states_least_generator(const PrimitiveRoot& q, const Candidate& answer) {
  const std::vector<Integer> w = whole_numbers(answer.witnesses).value_or(std::vector<Integer>());
  if (w.empty()) return std::nullopt;
  if (!answer.has_value()) {
    return Statement{
        call("and", {congruent(raw_power(w[0], 2), 1, q.m), incongruent(w[0], 1, q.m), incongruent(w[0], -1, q.m)}),
        "1 has a third square root, which it lacks in a cyclic group"};
  }
  const Integer& units = w[0];
  const long g = std::ssize(w) - 1;
  Exprs parts = {equation(answer.value, g), has_totient(q.m, units), is_order_of(units, g, q.m)};
  for (long smaller = 0; smaller < g; ++smaller) {
    const Integer& e = w[smaller + 1];
    if (e < 1 || e > units) return std::nullopt;
    parts.push_back((e == units ? incongruent : congruent)(raw_power(smaller, e), 1, q.m));
  }
  return Statement{call("and", parts), "its order is totient(m), and that of no smaller number is"};
}

// The numbers that begin with these terms lie from the last convergent towards its mediant with the one before. The
// convergent itself is among them unless it would end in 1, which is joined to the term before.
std::optional<Statement> states_terms(const ContinuedFraction& q, const Candidate& answer) {
  const auto terms = answer.value.is_list() ? whole_numbers(answer.value.args()) : std::nullopt;
  if (!terms || terms->empty() || terms->size() > q.most_terms()) return std::nullopt;
  if (std::any_of(terms->begin() + 1, terms->end(), [](const Integer& term) { return term < 1; })) return std::nullopt;
  std::array<Integer, 2> above = {0, 1};
  std::array<Integer, 2> below = {1, 0};
  for (const Integer& term : *terms) {
    above = {above[1], term * above[1] + above[0]};
    below = {below[1], term * below[1] + below[0]};
  }
  const Expr convergent = Expr(above[1]) / below[1];
  const Expr mediant = Expr(Integer(above[0] + above[1])) / Integer(below[0] + below[1]);
  const bool may_end = terms->size() == 1 || terms->back() > 1;
  if (terms->size() < q.most_terms() && !q.x.has_decimals())  // A decimal has only the terms that its digits fix.
    return may_end ? std::optional(Statement{equation(q.x, convergent), "the terms give the number back"})
                   : std::nullopt;
  const auto before = [rises = terms->size() % 2 == 1](std::string_view head, const Expr& a, const Expr& b) {
    return rises ? relation(head, a, b) : relation(head, b, a);
  };
  return Statement{call("and", {before(may_end ? "<=" : "<", convergent, q.x), before("<", q.x, mediant)}),
                   "the number lies where these terms put it"};
}

std::optional<Statement> states_digits(const Digits& q, const Candidate& answer) {
  return Statement{has_digits(::abs(q.n), q.base, answer.value), "the digits give the number back"};
}

std::optional<Statement> states_number(const FromDigits& q, const Candidate& answer) {
  if (!answer.has_value() || !is_scalar(answer.value)) return std::nullopt;
  const Positional written = q.numeral();
  const Exprs& digits = written.digits;
  if (!list(digits).has_symbols()) return has_positional_value(written, q.base, answer.value);
  return Statement{equation(answer.value, from_coefficients({digits.rbegin(), digits.rend()}, q.base)),
                   "it is the sum of the digits times their place values"};
}

}  // namespace

std::vector<Op> modular_ops() {
  return {
      declare<Remainder>({
          .name = "mod",
          .doc = "The remainder, which has the sign of m. A huge power is never formed, so towers work.",
          .examples = {{"mod(7^7^7^7, 1000)", "343"}, {"mod(-7, 3)", "2"}},
          .keywords = "modulo remainder congruence ; last digits modular arithmetic",
          .methods = {by_division},
          .statement = states_remainder,
          .certify = certify_periods,
          .test = test_remainder,
          .stays_symbolic = true,
      }),
      declare<ModularPower>({
          .name = "power_mod",
          .doc = "a^k modulo m. k may be negative.",
          .examples = {{"power_mod(2, 1000, 1009)", "942"}},
          .keywords = "modpow powmod modular exponentiation",
          .methods = {by_gmp_power},
          .statement = states_power,
          .test = test_by_squaring,
          .always_tested = true,
      }),
      declare<ResidueClass>({
          .name = "inverse_mod",
          .doc = "The inverse of a modulo m.",
          .examples = {{"inverse_mod(3, 11)", "4"}},
          .keywords = "modinv modular ; multiplicative",
          .methods = {by_inverting},
          .statement =
              [](const ResidueClass& q, const Candidate& answer) {
                return answer.has_value() ? states_inverse(q.a, q.m, answer) : share_a_factor(q.a, q.m);
              },
      }),
      declare<ResidueClass>({
          .name = "sqrt_mod",
          .doc = "All square roots of a modulo m.",
          .examples = {{"sqrt_mod(4, 15)", "[2, 7, 8, 13]"}},
          .keywords = "; quadratic residue modular",
          .methods = {by_lifting_roots},
          .statement = states_square_roots,
          .certify = certify_by_factoring<ResidueClass>,
          .test = granting_primes(states_square_roots),
      }),
      declare<DiscreteLog>({
          .name = "discrete_log",
          .doc = "The least k with base^k = a modulo m.",
          .examples = {{"discrete_log(8, 3, 17)", "10"}},
          .keywords = "dlog ; logarithm",
          .methods = {by_narrowing_exponents},
          .statement = states_logarithm,
          .certify = certify_by_factoring<DiscreteLog>,
          .test = granting_primes(states_logarithm),
      }),
      declare<Congruences>({
          .name = "crt",
          .doc = "The least solution of simultaneous congruences. The moduli need not be coprime.",
          .examples = {{"crt([2, 3, 2], [3, 5, 7])", "23"}},
          .keywords = "chinese ; remainder theorem system",
          .methods = {by_joining},
          .statement = states_least_solution,
      }),
      declare<Bezout>({
          .name = "xgcd",
          .doc = "[g, s, t] with g = gcd(a, b) = s*a + t*b.",
          .examples = {{"xgcd(240, 46)", "[2, -9, 47]"}},
          .keywords = "egcd bezout euclid euclidean ; extended algorithm identity coefficients",
          .methods = {by_extended_euclid},
          .statement = states_bezout,
      }),
      declare<JacobiSymbol>({
          .name = "jacobi",
          .doc = "The Jacobi symbol, for odd positive n; the Legendre symbol if n is prime.",
          .examples = {{"jacobi(2, 15)", "1"}},
          .keywords = "legendre kronecker",
          .methods = {by_gmp_jacobi},
          .test = test_by_reciprocity,
      }),
      declare<ResidueClass>({
          .name = "multiplicative_order",
          .doc = "The least k > 0 with a^k = 1 modulo m.",
          .examples = {{"multiplicative_order(2, 7)", "3"}},
          .keywords = "; period element",
          .methods = {by_dividing_totient},
          .statement = states_order,
          .certify = certify_by_factoring<ResidueClass>,
          .test = granting_primes(states_order),
      }),
      declare<PrimitiveRoot>({
          .name = "primitive_root",
          .doc = "The least generator of the units modulo m.",
          .examples = {{"primitive_root(23)", "5"}},
          .methods = {by_trying_each_unit},
          .statement = states_least_generator,
          .certify = certify_by_factoring<PrimitiveRoot>,
          .test = granting_primes(states_least_generator),
      }),
      declare<ContinuedFraction>({
          .name = "continued_fraction",
          .doc = "The terms of the simple continued fraction: all for a fraction, else 20.",
          .examples = {{"continued_fraction(pi, 5)", "[3, 7, 15, 1, 292]"}},
          .keywords = "convergents",
          .methods = {by_enclosed_quotients},
          .statement = states_terms,
          .test = [](const ContinuedFraction& q,
                     const Candidate& answer) { return test_by_finer_enclosures(q, states_terms(q, answer)); },
      }),
      declare<Digits>({
          .name = "digits",
          .doc = "The digits of |n|, most significant first.",
          .examples = {{"digits(255, 16)", "[15, 15]"}},
          .keywords = "; binary hexadecimal octal base radix convert conversion sum representation decimal",
          .methods = {by_halving},
          .statement = states_digits,
      }),
      declare<FromDigits>({
          .name = "from_digits",
          .doc = "The number with these digits, most significant first: a list, or text as to_base gives it.",
          .examples = {{"from_digits([1, 0, 1, 1], 2)", "11"},
                       {R"(from_digits("-FF", 16))", "-255"},
                       {"from_digits([a, b, 7])", "100*a + 10*b + 7"}},
          .keywords = "; binary hexadecimal octal decimal base convert concatenate join reverse number",
          .methods = {by_joining_halves},
          .statement = states_number,
      }),
  };
}

}  // namespace reckon
