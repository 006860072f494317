// Ranges over boxes, and the rules that rest on them: one true use of each, and what they must not prove.
#include "math/areas/claims/strategies.h"
#include "math/arith/fine_detail.h"
#include "math/kernel/boxes.h"
#include "math/methods/conditions.h"
#include "support.h"

namespace reckon {
namespace {

// In these, n is whole and p is positive.
Expr boxed_term(std::string_view text) {
  return substitute(read(text), {{Expr::symbol("n"), Expr::symbol("n", kInteger)},
                                 {Expr::symbol("p"), Expr::symbol("p", kPositive)}});
}

Proof box_step(std::string rule, std::string_view certificate, std::vector<Proof> parts = {}) {
  return {std::move(rule), boxed_term(certificate).args(), std::move(parts)};
}

Proof by_ranges() { return {"subdivision", {0}}; }

bool is_shown(std::string_view claim, const Proof& proof, std::string_view hypotheses = "[]") {
  return is_proved(boxed_term(claim), proof, boxed_term(hypotheses).args());
}

const std::string& random_name(Random& random) {
  static const std::vector<std::string> names = split(
      "exp log sin cos tan cot sec csc asin acos atan acot asec acsc sinh cosh tanh coth sech csch asinh acosh atanh "
      "acoth asech acsch abs sign floor ceil heaviside cbrt erf erfc erfi gamma loggamma digamma factorial harmonic "
      "zeta Ei Si Ci Shi Chi li lambertw",
      ' ');
  return names[random.between(0, std::ssize(names) - 1)];
}

Expr random_curve(Random& random, const Expr& x, int depth) {
  if (depth == 0) return random.between(0, 2) == 0 ? Expr(rational(random.between(-6, 6), 2)) : x;
  const Expr u = random_curve(random, x, depth - 1);
  const long kind = random.between(0, 9);
  if (kind >= 6) return call(random_name(random), {u});
  if (kind == 5) return pow(u, rational(random.between(-4, 6), 2));
  const Expr v = random_curve(random, x, depth - 1);
  return kind == 4 ? pow(u, v) : kind == 3 ? call("max", {u, v}) : kind == 2 ? u * v : kind == 1 ? u - v : u + v;
}

TEST(Ranges, HoldEachValueOfTheirTerms) {
  start_request();
  const Expr x = Expr::symbol("x");
  int compared = 0;
  for (int round = 0; round < rounds(1500); ++round) {
    Random random(round);
    const Expr f = unless_refused([&] { return random_curve(random, x, 3); });
    const double scale = std::ldexp(1.0, static_cast<int>(random.between(-3, 1)));
    const double low = scale * static_cast<double>(random.between(-6, 6));
    const double high = low + scale * static_cast<double>(random.between(1, 4));
    const RealRange side{{random.between(0, 5) == 0 ? -HUGE_VAL : low, random.between(0, 1) == 0},
                         {random.between(0, 5) == 0 ? HUGE_VAL : high, random.between(0, 1) == 0}};
    const std::optional<RealRange> range = RangeFinder().tight(f, {{x, side}});
    for (int step = side.low.is_open ? 1 : 0; range && step <= (side.high.is_open ? 3 : 4); ++step) {
      const Rational place(low + (high - low) * step / 4);
      const auto exact = unless_refused([&] { return std::optional(substitute(f, x, place)); });
      const Ball value = exact ? enclose(*exact) : Ball::unknown();
      if (!value.finite()) continue;
      ++compared;
      const bool is_outside = !value.may_be_real() || (*range + -RealRange::of(value)).excludes_zero();
      EXPECT_FALSE(is_outside) << to_text(f) << " at " << place << ", in round " << round;
    }
  }
  EXPECT_GT(compared, 1500);
}

// The bound is the curve's own value at an end or inside, so the sides touch and the rules for slopes come into play.
TEST(Ranges, ProveNothingThatFailsAtAPoint) {
  start_request();
  const Expr x = Expr::symbol("x");
  int proofs = 0;
  for (int round = 0; round < rounds(100); ++round) {
    Random random(round);
    const Expr low = rational(random.between(-4, 4), 2);
    const Expr high = low + rational(random.between(1, 8), 2);
    const Expr touch = Exprs{low, high, (low + high) / 2}[random.between(0, 2)];
    Exprs bounds = {relation(random.between(0, 1) == 0 ? ">" : ">=", x, low)};
    if (random.between(0, 2) > 0) bounds.push_back(relation(random.between(0, 1) == 0 ? "<" : "<=", x, high));
    const std::optional<Expr> claim = within(kGlance, [&]() -> std::optional<Expr> {
      const Expr f = random_curve(random, x, 1) - call(random_name(random), {random_curve(random, x, 1)});
      const Expr level = substitute(f, x, touch);
      // It holds at one point at least.
      const Expr rise = substitute(f, x, (4 * low + high) / 5) - level;
      if (!rise.known(kReal | kNonzero)) return std::nullopt;
      const int sign = rise.known(kPositive) ? 1 : -1;
      const Expr own = relation(random.between(0, 1) == 0 ? ">" : ">=", sign * f, sign * level);
      const std::optional<Proof> proof = by_subdivision({own, bounds});
      return proof && is_proved(own, *proof, bounds) ? std::optional(own) : std::nullopt;
    });
    proofs += claim ? 1 : 0;
    for (int step = 0; claim && step <= 24; ++step) {
      const Substitution point = {{x, low + (high - low) * rational(step, 16)}};
      const auto instance = unless_refused([&] { return std::optional(substitute(*claim, point)); });
      if (!instance || holds_exactly(call("and", bounds), point, {}) != Truth::yes) continue;
      EXPECT_NE(holds_exactly(*instance, {}, {}), Truth::no) << to_text(*claim) << ", in round " << round;
    }
  }
  EXPECT_GT(proofs, rounds(100) / 20);
}

TEST(Ranges, SeeSignsBelowAnyPrecision) {
  EXPECT_EQ(sign_in_detail(read("1 - tanh(10^30)")), 1);
  EXPECT_EQ(sign_in_detail(read("erf(10^4) - erf(10^4 + 1)")), -1);
  EXPECT_EQ(sign_in_detail(read("tanh(10^6)^2 + sech(10^6)^2 - 1")), 0);
  EXPECT_EQ(sign_in_detail(pow(read("sin(1)^2 + cos(1)^2 - 1"), -2) + 1), 0) << "it has no value";
}

TEST(IntervalRules, SettleEachPartOfABox) {
  EXPECT_TRUE(is_shown("tanh(x) < 1", by_ranges()));
  EXPECT_TRUE(is_shown("log(x) < 0", by_ranges(), "[x > 0, x < 1]"));
  EXPECT_FALSE(is_shown("log(x) < 0", by_ranges(), "[x > 0, x <= 1]"));
  EXPECT_FALSE(is_shown("log(x) < 0", by_ranges(), "[x > -1, x < 1]")) << "not real";
  EXPECT_FALSE(is_shown("exp(x) + i > i", by_ranges()));
  EXPECT_FALSE(is_shown("acot(x) < 0", by_ranges(), "[x >= -1, x <= 0]"));
  EXPECT_FALSE(is_shown("x^y > 0", by_ranges(), "[x >= 0]"));
  EXPECT_FALSE(is_shown("x^y < 1", by_ranges(), "[x >= 0, x < 1/2, y >= 0]"));
  EXPECT_FALSE(is_shown("Si(pi*n) < 1", by_ranges(), "[n >= 0, n <= 1]")) << "its slope is 0 at whole numbers";
  EXPECT_TRUE(is_shown("x^2 > x - 1", box_step("subdivision", "[x, 0, 0, x, 1, 0, 0]")));
  EXPECT_FALSE(is_shown("x < 1", box_step("subdivision", "[x, 0, 0]"))) << "a half is left out";
  EXPECT_FALSE(is_shown("x < 1", box_step("subdivision", "[]")));
  EXPECT_FALSE(is_shown("x < 1", box_step("subdivision", "[x, 0, 0, 1]")));
  EXPECT_FALSE(is_shown("x != 0", box_step("subdivision", "[x, 0, 0, 0]")));
  EXPECT_FALSE(is_shown("x != 1/2", box_step("subdivision", "[x, 1/2, 0, 0]")));
  EXPECT_TRUE(is_shown("n != 1/2", box_step("subdivision", "[n, 1/2, 0, 0]")));
  EXPECT_FALSE(is_shown("x < 1", box_step("subdivision", "[x, i, 0, 0]")));
  EXPECT_FALSE(is_shown("x < 1", box_step("subdivision", "[y, 0, 0, 0]")));
  EXPECT_FALSE(is_shown("x < 1", box_step("subdivision", "[x]")));
}

TEST(IntervalRules, FollowARisingGapFromItsLimit) {
  const Proof upwards = box_step("rising gap", "[x, 1]", {{}, by_ranges()});
  const Proof downwards = box_step("rising gap", "[x, -1]", {{}, by_ranges()});
  EXPECT_TRUE(is_shown("sinh(x) > x", upwards, "[x > 0]"));
  EXPECT_FALSE(is_shown("sinh(x) > x", upwards, "[x >= 0]"));
  EXPECT_FALSE(is_shown("sinh(x) > x", upwards, "[x > -1]"));
  EXPECT_FALSE(is_shown("sinh(x) > x", box_step("rising gap", "[x, 0]"), "[x > 0]"));
  EXPECT_TRUE(is_shown("atan(x) < pi/2", downwards));
  EXPECT_FALSE(is_shown("atan(x) < 3/2", downwards));
  EXPECT_FALSE(is_shown("tan(x) > 0", upwards, "[x > 0, x < 3]")) << "a pole on the way";
  EXPECT_FALSE(is_shown("x - floor(x) > 0", upwards, "[x > 0, x <= 1]")) << "a jump at the far end";
  EXPECT_FALSE(is_shown("x - sign(x) > 0", upwards, "[x > 0]")) << "a jump at the start";
  EXPECT_FALSE(is_shown("acot(x) > 0", downwards, "[x < 0]"));
  EXPECT_FALSE(is_shown("log(x) > 0", upwards, "[x > 0]"));
  EXPECT_FALSE(is_shown("(1 + 1/x)^x < 2", downwards, "[x > 1]")) << "1^inf";
  EXPECT_FALSE(is_shown("sinh(x) + i > x + i", upwards, "[x > 0]"));
}

TEST(IntervalRules, CompareLogarithmsOfPositiveSides) {
  const Proof proof = box_step("logarithms", "[]", {{}, {}, by_ranges()});
  EXPECT_TRUE(is_shown("3^p > 2^p", proof, "[p >= 1]"));
  EXPECT_FALSE(is_shown("x^2 > 1", proof, "[x < 0]"));
  EXPECT_FALSE(is_shown("3^x > 2^x", proof));
}

TEST(IntervalRules, KeepToOnePeriod) {
  const auto over = [](std::string_view period) { return box_step("one period", period, {by_ranges()}); };
  EXPECT_TRUE(is_shown("sin(x) < 2", over("[x, 2*pi]")));
  EXPECT_FALSE(is_shown("sin(x) < 9/10", over("[x, 1]")));
  EXPECT_FALSE(is_shown("sin(x) < 9/10", over("[x, 0]")));
  EXPECT_FALSE(is_shown("sin(x/100) < 9/10", over("[x, 2*pi]")));
  EXPECT_FALSE(is_shown("sin(x) + x < 10", over("[x, 2*pi]")));
  EXPECT_FALSE(is_shown("sin(x) > 0", over("[x, 2*pi]"), "[x^2 > 100]"));
}

TEST(IntervalRules, FindAZeroBetweenOppositeSigns) {
  const auto has_zero = [](std::string_view f, long low, long high) {
    return is_proved(changes_sign(read(f), Expr::symbol("x"), low, high));
  };
  EXPECT_TRUE(has_zero("cos(x) - x", 0, 1));
  EXPECT_FALSE(has_zero("cos(x) - x", 1, 2));
  EXPECT_FALSE(has_zero("tan(x)", 1, 2));
  EXPECT_FALSE(has_zero("floor(x) - 1/2", 0, 1));
  EXPECT_FALSE(has_zero("x - y", 0, 1));
}

}  // namespace
}  // namespace reckon
