// The rules about whole numbers and counts: what they prove, and the certificates that they must not take.
#include "math/kernel/integers.h"
#include "math/areas/integers/factors.h"
#include "math/kernel/count_bits.h"
#include "math/kernel/counts.h"
#include "math/kernel/rule.h"
#include "support.h"

namespace reckon {
namespace {

Integer whole(std::string_view text) { return read(text).integer(); }
Expr unformed(const Expr& base, const Expr& exponent) { return Expr::raw(Kind::pow, {base, exponent}); }
Proof from_powers(const PrimePowers& powers) { return {.certificate = as_pairs(powers)}; }

TEST(IntegerRules, AgreeWithTrialDivision) {
  start_request();
  for (long n = -3; n < 2100; ++n) {
    bool is_prime = n > 1;
    for (long d = 2; d * d <= n; ++d) is_prime &= n % d != 0;
    for (const char* rule : {"", "strong tests"}) EXPECT_TRUE(is_proved(primality(n, is_prime), {rule})) << n;
    for (const char* rule : {"small divisor", "strong tests", "Lucas-Lehmer", "primality proof"})
      EXPECT_FALSE(is_proved(primality(n, !is_prime), {rule})) << n << " by " << rule;
  }
}

TEST(IntegerRules, NeverProveAProbablePrime) {
  for (const char* composite : {"3825123056546413051", "3317044064679887385961981", "2^2207 - 1"}) {
    EXPECT_FALSE(is_proved(primality(whole(composite)))) << composite;
    EXPECT_TRUE(is_proved(primality(whole(composite), false))) << composite;
  }
  for (const bool claim : {true, false}) EXPECT_FALSE(is_proved(primality(whole("10^600 + 543"), claim)));
  EXPECT_FALSE(is_proved(call("is_prime", {rational(7, 2)})));
}

TEST(IntegerRules, NamePariWhereItIsTrusted) {
  EXPECT_EQ(prove(primality(whole("10^30 + 57")), {}).value().trusted().size(), 1U);
  EXPECT_TRUE(prove(primality(whole("2^2203 - 1")), {}).value().trusted().empty());
}

TEST(IntegerRules, WorkOutRemainders) {
  start_request();
  EXPECT_TRUE(is_proved(equation(remainder_of(-7, 3), 2)));
  EXPECT_TRUE(is_proved(equation(remainder_of(rational(7, 2), -2), rational(-1, 2))));
  EXPECT_TRUE(is_proved(relation("<", remainder_of(2 * remainder_of(9, 5), 5), pi())));
  EXPECT_FALSE(is_proved(equation(remainder_of(-7, 3), -1)));
  EXPECT_FALSE(is_proved(equation(remainder_of(7, 0), 7)));
  for (const Expr& fraction : {unformed(2, -1), unformed(rational(1, 2), 1), unformed(2, rational(1, 2))})
    EXPECT_FALSE(is_proved(equation(remainder_of(fraction, 1), 0), {"", {1}})) << to_text(fraction);
}

TEST(IntegerRules, TakeOnlyTruePeriodsOfATower) {
  start_request();
  const Expr tower = remainder_of(unformed(2, unformed(3, 1000)), 56);
  EXPECT_TRUE(is_proved(equation(tower, 8), {"", {3}}));
  for (const Exprs& periods : {Exprs{}, Exprs{0}, Exprs{-3}, Exprs{1}, Exprs{4}, Exprs{pi()}}) {
    for (long r = 0; r < 56; ++r) EXPECT_FALSE(is_proved(equation(tower, r), {"", periods}));
  }
  // The powers repeat only from the third on, and these exponents are 1 and -1.
  const Expr minus_one = Expr::raw(Kind::mul, {-1, unformed(1, 1000)});
  for (const Expr& exponent : {unformed(1, 1000), minus_one})
    EXPECT_FALSE(is_proved(equation(remainder_of(unformed(2, exponent), 8), 0), {"", {1}}));
}

TEST(IntegerRules, TakeOnlyThePrimePowers) {
  start_request();
  EXPECT_TRUE(is_proved(factors_into(12, {{2, 2}, {3, 1}})));
  EXPECT_TRUE(is_proved(has_totient(12, 4), from_powers({{2, 2}, {3, 1}})));
  for (const PrimePowers& forged : std::vector<PrimePowers>{{},
                                                            {{12, 1}},
                                                            {{3, 1}, {4, 1}},
                                                            {{2, 1}, {2, 1}, {3, 1}},
                                                            {{-2, 2}, {3, 1}},
                                                            {{2, 2}, {3, 1}, {5, 0}},
                                                            {{2, 1}, {3, 1}}}) {
    EXPECT_FALSE(is_proved(factors_into(12, forged)));
    for (long value = 0; value < 12; ++value) EXPECT_FALSE(is_proved(has_totient(12, value), from_powers(forged)));
  }
}

TEST(IntegerRules, ReadValuesOffThePrimePowers) {
  start_request();
  const Proof twelve = from_powers({{2, 2}, {3, 1}});
  for (const Expr& truth : {has_divisors(12, list({1, 2, 3, 4, 6, 12})), has_square_roots(12, 4, list({2, 4, 8, 10})),
                            is_order_of(12, 2, 13), has_moebius(12, 0), has_divisor_sum(12, 2, 210)}) {
    EXPECT_TRUE(is_proved(truth, twelve)) << to_text(truth);
    EXPECT_FALSE(is_proved(truth, from_powers({{12, 1}}))) << to_text(truth);
  }
  for (const Expr& forged :
       {has_divisors(12, list({0, 2, 3, 4, 6, 12})), has_square_roots(12, 4, list({2, 10})), is_order_of(12, 4, 13),
        is_order_of(12, 2, 0), has_moebius(12, 1), has_divisor_sum(12, 2, 28)})
    EXPECT_FALSE(is_proved(forged, twelve)) << to_text(forged);
  EXPECT_FALSE(is_proved(has_divisors(12, list({1, 12})), from_powers({{12, 1}})));
}

TEST(IntegerRules, CountAllSquareRoots) {
  start_request();
  for (const auto& [p, k] : PrimePowers{{2, 1}, {2, 2}, {2, 3}, {2, 6}, {2, 7}, {3, 4}, {5, 3}}) {
    const long m = pow(p, k).integer().get_si();
    for (long a = 0; a < m; ++a) {
      Exprs roots;
      for (long r = 0; r < m; ++r) {
        if (r * r % m == a) roots.emplace_back(r);
      }
      EXPECT_TRUE(is_proved(has_square_roots(m, a, list(roots)), from_powers({{p, k}}))) << a << " modulo " << m;
    }
  }
}

TEST(IntegerRules, StateTheFactorizationOfAFraction) {
  start_request();
  const Rational number(-12, 25);
  const auto passes = [&number](const Exprs& factors) {
    const Expr product = Expr::raw(Kind::mul, factors);
    const std::optional<Statement> statement = is_prime_factorization(number, product);
    const bool proved = statement && is_proved(statement->proposition);
    EXPECT_EQ(check_factored_number(number, product).passed(), proved) << to_text(product);
    return proved;
  };
  EXPECT_TRUE(passes(factor_number(number).args()));
  EXPECT_FALSE(passes({unformed(2, 2), 3, unformed(5, -2)}));
  EXPECT_FALSE(passes({-1, 3, 4, unformed(5, -2)}));
  EXPECT_FALSE(passes({-1, unformed(2, 2), 3, unformed(25, -1)}));
  EXPECT_FALSE(passes({-1, unformed(2, 2), 3, 5, unformed(5, -3)}));
}

TEST(CountingRules, FollowTheDefinitions) {
  start_request();
  const std::map<std::string, Expr> at_6_and_2 = {
      {"factorial", 720}, {"double_factorial", 48},       {"binomial", 15},   {"catalan", 132},
      {"fibonacci", 8},   {"harmonic", rational(49, 20)}, {"stirling1", 274}, {"stirling2", 31},
      {"bell", 203},      {"bernoulli", rational(1, 42)}, {"partitions", 11}, {"prime_count", 3}};
  for (const auto& [function, value] : at_6_and_2) {
    EXPECT_TRUE(is_proved(has_count(function, value, 6, 2))) << function;
    EXPECT_FALSE(is_proved(has_count(function, value + 1, 6, 2))) << function;
    EXPECT_FALSE(is_proved(has_count(function, value, (Integer(1) << 64) + 6, 2))) << function;
    EXPECT_FALSE(is_proved(has_count(function, 1, -3, 2))) << function;
  }
  EXPECT_FALSE(is_proved(has_count("lucas", rational(1, 42), 6)));
  EXPECT_TRUE(is_proved(has_digits(11, 3, list({1, 0, 2}))));
  for (const Expr& digits : {list({3, 2}), list({0, 1, 0, 2}), list({1, 1, -1}), list({2, 0, 1}), Expr(11)})
    EXPECT_FALSE(is_proved(has_digits(11, 3, digits))) << to_text(digits);
}

TEST(IntegerRules, RefuseMalformedStatementsAndCertificates) {
  start_request();
  const Exprs odd = {0, -1, pi(), list({}), list({list({2})}), list({pi(), 1}), list({2, pi()})};
  for (const auto of_file : {integer_rules, counting_rules}) {
    for (const Rule& rule : of_file()) {
      for (size_t size = 0; size <= 4 && rule.name.starts_with('?'); ++size) {
        for (const Expr& part : odd) {
          const Expr statement = predicate(rule.name.substr(1), Exprs(size, part));
          for (const Expr& item : odd) EXPECT_FALSE(is_proved(statement, {"", {item}})) << to_text(statement);
          EXPECT_FALSE(is_proved(statement)) << to_text(statement);
        }
      }
    }
  }
}

TEST(IntegerRules, CompareEachBit) {
  start_request();
  for (long a = -9; a <= 9; ++a) {
    for (long b = -9; b <= 9; ++b) {
      for (long c = -17; c <= 17; ++c) {
        EXPECT_EQ(is_proved(combines_bits("bit_and", {a, b}, c)), c == (a & b));
        EXPECT_EQ(is_proved(combines_bits("bit_or", {a, b}, c)), c == (a | b));
        EXPECT_EQ(is_proved(combines_bits("bit_xor", {a, b, 5}, c)), c == (a ^ b ^ 5));
      }
    }
  }
  EXPECT_FALSE(is_proved(combines_bits("bit_nand", {1, 2}, 3)));
  EXPECT_FALSE(is_proved(combines_bits("bit_or", {rational(1, 2), 2}, 3)));
}

}  // namespace
}  // namespace reckon
