// The rule that trusts Z3, with its encoding, and the rules for lemmas, induction and finite ranges.
#include "math/arith/enclose.h"
#include "math/methods/decide.h"
#include "support.h"

namespace reckon {
namespace {

// In these, m and n are whole, k is a count, p is positive, z is complex, and j is new to the goal.
Expr typed(std::string_view text) {
  const auto with_facts = [](const char* name, Facts facts) {
    return std::pair(Expr::symbol(name), Expr::symbol(name, facts));
  };
  return substitute(read(text), {with_facts("m", kInteger), with_facts("n", kInteger), with_facts("p", kPositive),
                                 with_facts("k", kInteger | kNonnegative), with_facts("j", kInteger | kNonnegative),
                                 with_facts("z", 0)});
}

Goal typed_goal(std::string_view claim, std::string_view hypotheses) {
  return {typed(claim), typed(hypotheses).args()};
}

bool follows_by_some_encoding(const Goal& goal, long steps) {
  for (const long axioms : {0, 2}) {
    for (const long procedure : {0, 1}) {
      if (is_proved(goal.statement, {"arithmetic", {axioms, procedure, steps}}, goal.hypotheses)) return true;
    }
  }
  return false;
}

TEST(ArithmeticRules, ProveWhatTheSearchFinds) {
  for (const auto& [claim, hypotheses] :
       std::vector<std::pair<const char*, const char*>>{{"x >= 0", "[sqrt(x) > y]"},
                                                        {"x = 9", "[sqrt(x) = 3]"},
                                                        {"m != n", "[2*m = 2*n + 2]"},
                                                        {"2*m != 2*n + 1", "[]"},
                                                        {"mod(x, p) < p", "[]"},
                                                        {"x*y > 0", "[log(x) > 1, y^(1/3) > 1]"},
                                                        {"exp(x) < exp(y)", "[x < y]"},
                                                        {"cos(x) < 0", "[2 < x, x < 4]"}}) {
    const Goal goal = typed_goal(claim, hypotheses);
    const std::optional<Proof> proof = by_z3(goal, kBrief);
    ASSERT_TRUE(proof) << claim;
    EXPECT_EQ(prove(goal.statement, goal.hypotheses, *proof).value().trusted(), std::vector<std::string>{"Z3"});
  }
}

// Each is false only off the real branch, at a zero, at a pole of a part that is not used, or by a hair.
TEST(ArithmeticRules, ProveNothingFalse) {
  for (const auto& [claim, hypotheses] :
       std::vector<std::pair<const char*, const char*>>{{"sqrt(x) >= 0", "[]"},
                                                        {"x >= 0", "[sqrt(x) = sqrt(y)]"},
                                                        {"sqrt(x)*sqrt(y) = sqrt(x*y)", "[]"},
                                                        {"x^(1/3) = cbrt(x)", "[]"},
                                                        {"(x^3)^(1/3) = x", "[]"},
                                                        {"log(x*y) = log(x) + log(y)", "[]"},
                                                        {"log(x^2) = 2*log(x)", "[]"},
                                                        {"x > 0", "[log(x) = log(y)]"},
                                                        {"x^y != 0", "[]"},
                                                        {"x^k != 1", "[x = 0]"},
                                                        {"x^n > 0", "[x != 0]"},
                                                        {"(-2)^x = 2^x or (-2)^x = -2^x", "[]"},
                                                        {"x != 0", "[y > 0 or 1/x > 0]"},
                                                        {"x > 0", "[y > 0 or log(x) > 0]"},
                                                        {"x != 0", "[piecewise(x = 0, 1, 1/x) > 0]"},
                                                        {"floor(sqrt(x)) >= 0", "[]"},
                                                        {"mod(x, y) >= 0", "[]"},
                                                        {"z^2 >= 0", "[]"},
                                                        {"abs(z) = z or abs(z) = -z", "[]"},
                                                        {"abs(sin(z)) <= 1", "[]"},
                                                        {"asin(x) <= 2", "[]"},
                                                        {"x = y", "[sin(x) = sin(y), cos(x) = cos(y)]"},
                                                        {"sin(x) > 0", "[x > 0, x < 3.1415926535897933]"},
                                                        {"exp(x) > 1 + x", "[]"},
                                                        {"x > 0", "[x^2 = x*y, y > 0]"},
                                                        {"m = n", "[m*p = n]"},
                                                        {"x*y != 0", "[abs(x) >= abs(y)]"},
                                                        {"x^2 + y^2 > 0", "[]"},
                                                        {"x^3 >= y^2*x", "[x^2 >= y^2]"},
                                                        {"m^2 <= n^2 or m^2 >= 2*n^2", "[]"},
                                                        {"factorial(k + 1) > factorial(k)", "[]"},
                                                        {"fibonacci(k + 1) > fibonacci(k)", "[]"},
                                                        {"harmonic(k) > 0", "[]"}}) {
    EXPECT_FALSE(follows_by_some_encoding(typed_goal(claim, hypotheses), kGlance.steps / 2)) << claim;
  }
}

// Whatever is stated of the variables must be true. So with the symbols pinned to a point, and a term's value there in
// a narrow range, no contradiction may follow.
TEST(ArithmeticRules, TheEncodingAdmitsEachTruePoint) {
  const Exprs symbols = typed("[x, y, n, k, p]").args();
  for (int round = 0; round < rounds(30); ++round) {
    RandomTerms random(round);
    const Substitution point = {{symbols[0], rational(random.between(-4, 4), 2)},
                                {symbols[1], random.between(-2, 2)},
                                {symbols[2], random.between(-3, 3)},
                                {symbols[3], random.between(0, 3)},
                                {symbols[4], rational(random.between(1, 6), 2)}};
    const auto term = unless_refused([&] {
      const Expr a = random.expression(symbols, static_cast<int>(random.between(1, 2)));
      const Expr b = random.expression(symbols, static_cast<int>(random.between(0, 1)));
      const Expr count = symbols[3] + random.between(-1, 2);
      switch (random.between(0, 12)) {
        case 0:
        case 1:
          return std::optional(pow(b, a));
        case 2:
          return std::optional(pow(a, b));
        case 3:
          return std::optional(pow(a, rational(random.between(-4, 4), 3)) + call("cbrt", {b}));
        case 4:
          return std::optional(call("floor", {a}) * call("sign", {b}));
        case 5:
          return std::optional(call("factorial", {count}) * a + call("harmonic", {count}) - call("fibonacci", {count}));
        case 6:
          return std::optional(call("polygamma", {random.between(0, 2), count}) + call("tan", {b}));
        case 7:
          return std::optional(call("ceil", {a}) - call("mod", {a + b, symbols[1]}) + call("floor", {a / 2}));
        case 8:
          return std::optional(call("piecewise", {relation(">", b, 0), a, call("max", {symbols[0], symbols[1]})}));
        case 9:
          return std::optional(call("binomial", {2 * symbols[3] + 1, symbols[3]}) + pow(-symbols[4], count) * a);
        default:
          return std::optional(log(a * b) + a);
      }
    });
    const Precision working(256);
    const Ball value = term ? enclose(*term, to_point(point)) : Ball::unknown();
    if (!value.finite() || value.log_radius() > -40 || value.log_size() > 40) continue;
    Exprs known;
    for (const auto& [symbol, own] : point) known.push_back(equation(symbol, own));
    for (const auto& [name, part] : {std::pair("re", value), {"im", value.imaginary_part()}}) {
      const Expr own = Expr::node(Kind::call, {*term}, name);
      const Expr middle = floor_of(part.to_rational() * 1000);
      known.insert(known.end(), {relation(">", own, (middle - 1) / 1000), relation("<", own, (middle + 2) / 1000)});
    }
    EXPECT_FALSE(is_proved(boolean(false), {"arithmetic", {2, round % 2, kGlance.steps / 4}}, known))
        << to_text(list(known));
  }
}

TEST(ArithmeticRules, TakeOnlyCertificatesOfTheRightShape) {
  const Expr claim = typed("abs(x) >= x");
  EXPECT_TRUE(is_proved(claim, {"arithmetic", {0, 0, 100'000}}));
  for (const char* certificate :
       {"[3, 0, 100000]", "[0, 2, 100000]", "[0, 0, -1]", "[0, 0, 10^12]", "[x, 0, 1]", "[0, 0]"})
    EXPECT_FALSE(is_proved(claim, {"arithmetic", typed(certificate).args()})) << certificate;
}

bool follows_with_z3(const char* rule, std::string_view certificate, std::string_view claim,
                     std::string_view hypotheses = "[]") {
  const Goal goal = typed_goal(claim, hypotheses);
  const auto proof = by_rule(rule, typed(certificate).args(), goal,
                             [](const Goal& each) { return plainly(each) ? Proof() : by_z3(each); });
  return proof && is_proved(goal.statement, *proof, goal.hypotheses);
}

TEST(ArithmeticRules, ProveALemmaBeforeItIsUsed) {
  EXPECT_TRUE(follows_with_z3("lemma", "[x > 0]", "x + y > 0", "[x > 1, y > 0]"));
  EXPECT_FALSE(follows_with_z3("lemma", "[x > 0]", "x + y > 0", "[y > 0]"));
  EXPECT_FALSE(follows_with_z3("lemma", "[1/x^2 > 0]", "x != 0")) << "no value at 0";
}

TEST(ArithmeticRules, InductionPassesOverNoCase) {
  EXPECT_TRUE(follows_with_z3("induction", "[n, 4, j, 1]", "factorial(n) > 2^n", "[n > 3]"));
  EXPECT_FALSE(follows_with_z3("induction", "[n, 4, j, 1]", "factorial(n) > 2^n", "[n > 2]"));
  EXPECT_FALSE(follows_with_z3("induction", "[n, 3, j, 1]", "factorial(n) > 2^n", "[n > 2]"));
  EXPECT_FALSE(follows_with_z3("induction", "[k, 0, j, 0]", "k < 0"));
  EXPECT_FALSE(follows_with_z3("induction", "[x, 0, j, 1]", "x^2 >= x", "[x >= 0]"));
  EXPECT_FALSE(follows_with_z3("induction", "[k, 0, j, 1]", "1/(k - 3) < 0")) << "the step passes the pole";
  EXPECT_FALSE(follows_with_z3("induction", "[k, 0, j, 1]", "k < 3", "[k != 2, k != 3]"));
  EXPECT_FALSE(follows_with_z3("induction", "[n, 0, k, 1]", "n >= k - k^2 + n*k", "[n >= 0]"));
}

TEST(ArithmeticRules, EachValueIsWithinTheBounds) {
  EXPECT_TRUE(follows_with_z3("each value", "[k, 0, 3]", "2^k < 9", "[k < 4]"));
  EXPECT_FALSE(follows_with_z3("each value", "[k, 0, 3]", "2^k < 9", "[k < 5]"));
  EXPECT_FALSE(follows_with_z3("each value", "[k, 1, 3]", "2^k > 1", "[k < 4]"));
  EXPECT_FALSE(follows_with_z3("each value", "[x, 0, 1]", "x^2 = x", "[x >= 0, x <= 1]"));
}

TEST(ArithmeticRules, BezoutTakesOnlyWholeCombinations) {
  const auto is_reduced = [](const Exprs& numbers, std::string_view parts, const Expr& value) {
    const Expr divisor = call("gcd", numbers);
    Exprs certificate = typed(parts).args();
    certificate.insert(certificate.begin(), divisor);
    const auto proof = by_rule("Bezout", certificate, {equation(divisor, value), {}},
                               [](const Goal& each) { return plainly(each) ? Proof() : by_z3(each); });
    return proof && is_proved(equation(divisor, value), *proof, {});
  };
  const Expr n = typed("n");
  EXPECT_TRUE(is_reduced({n, n + 1}, "[1, [n, n + 1], [-1, 1], 1]", 1));
  EXPECT_TRUE(is_reduced({2 * n, 2 * n + 2}, "[2, [n, n + 1], [-1, 1], 1]", 2));
  EXPECT_FALSE(is_reduced({n, n + 2}, "[1, [n, n + 2], [-1, 1], 1]", 1));
  EXPECT_FALSE(is_reduced({n, n + 2}, "[1, [n, n + 2], [-1, 1], 2]", 1));
  EXPECT_FALSE(is_reduced({n, n + 2}, "[1, [n, n + 2], [-1/2, 1/2], 1]", 1));
  EXPECT_FALSE(is_reduced({n, n + 2}, "[2, [n/2, n/2 + 1], [-1, 1], 1]", 2));
  EXPECT_FALSE(is_reduced({n, n + 2}, "[1, [n, n + 1], [-1, 1], 1]", 1));
  EXPECT_FALSE(is_reduced({n, n + 2}, "[1, [n], [-1, 1], 1]", 1));
}

TEST(Decide, HasThreeAnswers) {
  const Scope scope{typed("[x^2 + y^2 < 1]").args()};
  EXPECT_EQ(follows(typed("x + y < 2"), scope), Truth::yes);
  EXPECT_EQ(follows(typed("x*y > 1/2"), scope), Truth::no);
  EXPECT_EQ(follows(typed("x > y"), scope), Truth::unknown);
}

}  // namespace
}  // namespace reckon
