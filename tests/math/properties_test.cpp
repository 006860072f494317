#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/arith/vanishing.h"
#include "math/evidence/sampling.h"
#include "math/syntax/print_latex.h"
#include "math/term/derivative.h"
#include "support.h"

namespace reckon {
namespace {

Exprs xy() { return {read("x"), read("y")}; }

// Runs the property on random expressions, and asks that most of them count.
void for_random(int count, const Exprs& variables, int depth,
                const std::function<bool(const Expr&, RandomTerms&)>& property) {
  int counted = 0;
  for (int round = 0; round < rounds(count); ++round) {
    RandomTerms random(round);
    const auto e = unless_refused([&] { return std::optional(random.expression(variables, depth)); });
    if (!e) continue;
    SCOPED_TRACE(fmt::format("round {}: {}", round, to_text(*e)));
    counted += property(*e, random) ? 1 : 0;
  }
  EXPECT_GT(counted, rounds(count) / 2);
}

TEST(Properties, PrintingThenParsingGivesTheSameTree) {
  for_random(1500, xy(), 4, [](const Expr& e, RandomTerms&) {
    // Reading merges what printing only sets side by side, so the tree is compared once it has been read.
    const Expr once = read(to_text(e));
    EXPECT_EQ(read(to_text(once)), once);
    EXPECT_TRUE(once == e || !test_equal(once, e, {}).refuted()) << to_text(once);
    return once == e;
  });
}

TEST(Properties, LatexReadsBackAsTheSameValue) {
  for_random(400, xy(), 3, [](const Expr& e, RandomTerms&) {
    const Check check = test_equal(read("$" + to_latex(e) + "$"), e, {});
    EXPECT_FALSE(check.refuted()) << to_latex(e);
    return check.passed();
  });
}

TEST(Properties, CanonicalFormsKeepTheirValue) {
  for_random(600, xy(), 2, [](const Expr& a, RandomTerms& random) {
    const Expr exponent = rational(random.between(-7, 7), 3);
    const Expr b = random.polynomial(xy());
    return unless_refused([&] {
      const Expr raw = Expr::raw(Kind::pow, {Expr::raw(Kind::mul, {a, b, a}), exponent});
      EXPECT_FALSE(test_equal(raw, canonical(raw), {}).refuted());
      EXPECT_FALSE(test_equal(raw, expand(canonical(raw)), {}).refuted());
      return true;
    });
  });
}

TEST(Properties, AlgebraSeesThatAnotherFormIsEqualAndThatAChangedOneIsNot) {
  for_random(400, xy(), 3, [](const Expr& e, RandomTerms& random) {
    return unless_refused([&] {
      const Expr factor = random.expression(xy(), 2);
      const Expr product = e * (factor + 1);
      const Expr changed = expand(product) + random.expression(xy(), 2);
      if (is_zero_by_algebra(product - changed)) {
        EXPECT_FALSE(test_equal(product, changed, {}).refuted()) << to_text(changed);
      }
      return is_zero_by_algebra(product - cancel(product));
    });
  });
}

TEST(Properties, AlgebraKeepsToThePrincipalBranch) {
  for (const char* zero :
       {"(abs(x - 1) - x + 1)*(abs(x - 1) + x - 1)", "sqrt(1 - x^2/4) - sqrt(4 - x^2)/2", "tan(x)^2 + 1 - sec(x)^2",
        "sqrt(2 - tanh(x)^2) - sqrt(1 + sech(x)^2)", "(6*x)^y - 2^y*3^y*x^y", "(-2)^(y + 1/2) - sqrt(-2)*(-2)^y",
        "log(x/(x + 1)) - log(1 - 1/(x + 1))"})
    EXPECT_TRUE(is_zero_by_algebra(read(zero))) << zero;
  for (const char* other :
       {"sqrt(x*y) - sqrt(x)*sqrt(y)", "sqrt(1 - x) - i*sqrt(x - 1)", "sqrt(x^2 + 2*x + 1) - x - 1",
        "sqrt(1/(x + y)) - 1/sqrt(x + y)", "(x^3)^(1/3) - x", "sin(tan(x)) - tan(sin(x))", "(-2*x)^y - (-2)^y*x^y",
        "(x + abs(x))^(pi - 1)*(y + 1) - y*(x + abs(x))^(pi - 1) - (x + abs(x))^(pi - 1) + abs(x) - x",
        "sqrt(exp(i*x)) - exp(i*x/2)"})
    EXPECT_FALSE(is_zero_by_algebra(read(other))) << other;
}

TEST(Properties, TheDerivativeOfAnAntiderivativeIsTheIntegrand) {
  const Expr x = read("x");
  for_random(120, {x}, 2, [&x](const Expr& e, RandomTerms&) {
    const Expr f = derivative(e, x);
    const json::object reply = answer_request(
        {{"task", "compute"}, {"expr", "integrate(" + to_text(f) + ", x)"}, {"seconds", 3}, {"isolated", true}});
    if (reply.contains("error")) return false;  // Giving up is allowed.
    const Expr gap = derivative(read(outcome(reply)), x) - f;
    const Precision working(256);
    for (const double place : {-2.71, -0.43, 0.19, 0.77, 3.3}) {
      const Point point = {{x, Ball(place)}};
      EXPECT_TRUE(!enclose(f, point).is_real() || enclose(gap, point).may_be_zero())
          << outcome(reply) << " at " << place;
    }
    return true;
  });
}

TEST(Properties, FactorsMultiplyBack) {
  for (int round = 0; round < rounds(150); ++round) {
    RandomTerms random(round);
    const Exprs parts = {random.polynomial(xy()), random.polynomial(xy()), random.polynomial(xy())};
    const Expr product = expand(mul(parts));
    const std::string factors = outcome(ask("factor(" + to_text(product) + ")"));
    EXPECT_EQ(expand(read(factors)), product) << "round " << round;
    const Expr number = pow(random.between(2, 1'000'000), 2) * (pow(10, round % 20) + round);
    EXPECT_EQ(read(outcome(ask("factor(" + to_text(number) + ")"))), number);
  }
}

TEST(Properties, VerifyNeverCallsAPerturbedIdentityTrue) {
  for_random(120, xy(), 2, [](const Expr& e, RandomTerms& random) {
    const Expr left = pow(e + random.polynomial(xy()), 2);
    const std::string claim = "verify(" + to_text(left) + " = " + to_text(expand(expand_angles(left)));
    const std::string verdict = outcome(ask(claim + ")"));
    EXPECT_NE(verdict, "false");
    for (const char* error : {" + 10^-40", " + x/10^200", " + abs(x) - x", " + max(x - 10^6, 0)"}) {
      EXPECT_NE(outcome(ask(claim + error + ")")), "true") << error;
    }
    return verdict == "true";
  });
}

TEST(Properties, DefiniteIntegralsAddUpOverAdjacentRanges) {
  for (const char* f : {"1/(5 - 4*cos(x))", "abs(x^2 - 2)", "x*floor(x)", "sqrt(1 - cos(2*x))", "atan(tan(x))"}) {
    const auto between = [f](int a, int b) {
      return read(outcome(ask(fmt::format("integrate({}, x, {}, {})", f, a, b))));
    };
    EXPECT_TRUE(test_equal(between(-4, 1) + between(1, 7), between(-4, 7), {}).passed()) << f;
  }
}

}  // namespace
}  // namespace reckon
