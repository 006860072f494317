// The rules of optima.h: a true use of each, then false statements and forged certificates.
#include "math/kernel/optima.h"
#include "support.h"

namespace reckon {
namespace {

// n and m are whole.
Expr with_whole(const char* text) {
  Substitution whole;
  for (const char* name : {"n", "m"}) whole[Expr::symbol(name)] = Expr::symbol(name, kInteger);
  return substitute(read(text), whole);
}

Exprs items(const char* text) { return with_whole(text).args(); }

bool follows_by(const char* rule, const char* claim, const char* hypotheses, const char* certificate) {
  return is_proved(with_whole(claim), {rule, items(certificate)}, items(hypotheses));
}

TEST(OptimumRules, ADualMustCancelEachColumnWithTheRightSigns) {
  const auto bounds = [](const char* claim, const char* certificate) {
    return follows_by("linear duality", claim, "[x + y <= 4, x - y <= 2, y >= 0]", certificate);
  };
  EXPECT_TRUE(bounds("x <= 3", "[[[0, 1, 3], [1, 1, 2]]]"));
  for (const char* claim : {"x < 3", "x <= 2", "x + y^2 <= 3", "x = 3"})
    EXPECT_FALSE(bounds(claim, "[[[0, 1, 3], [1, 1, 2]]]")) << claim;
  for (const char* certificate : {"[]", "[[[], []]]", "[[[0, 3], [1, 1]]]", "[[[0, 1, 4], [1, 1, 2]]]", "[[[-1], [1]]]",
                                  "[[[0, 1, 3], [1, 1]]]", "[[[0, 1, 3], [0, 0, 0]]]", "[[[x], [1]]]", "[0]", "[x]"})
    EXPECT_FALSE(bounds("x <= 3", certificate)) << certificate;
  EXPECT_FALSE(bounds("x >= 5", "[[[0, 1, 3], [-1, -1, 2]]]"));
}

TEST(OptimumRules, EachBranchNeedsItsOwnLeaf) {
  const char* no_whole_point = "[n + m = 1, n - m = 0]";
  const char* tree = "[n >= 1, [[0, 1, -1], [-1, -1, 2]], [[0, 1, -1], [1, 1, 2]]]";
  EXPECT_TRUE(follows_by("linear duality", "false", no_whole_point, tree));
  EXPECT_FALSE(follows_by("linear duality", "false", no_whole_point, "[n >= 1, [[0, 1, -1], [-1, -1, 2]]]"));
  EXPECT_FALSE(follows_by("linear duality", "false", "[x + y = 1, x - y = 0]",
                          "[x >= 1, [[0, 1, -1], [-1, -1, 2]], [[0, 1, -1], [1, 1, 2]]]"));
  // The second case cannot use the row of the first.
  EXPECT_FALSE(follows_by("linear duality", "false", "[n <= 0]", "[n >= 1, [[0, -1], [1, 1]], [[0, -1], [1, 1]]]"));
  EXPECT_FALSE(follows_by("linear duality", "x > 0", "[x > 1 or x < -1]", "[0, [[0, -1], [1, 1]], [[0, -1], [1, 1]]]"));
}

TEST(OptimumRules, OnlyWholeRowsAreRounded) {
  EXPECT_TRUE(follows_by("linear duality", "false", "[2*n + 4*m = 7]", "[[[0], [1]]]"));
  EXPECT_FALSE(follows_by("linear duality", "false", "[2*n + 4*y = 7]", "[[[0], [1]]]"));
  EXPECT_TRUE(follows_by("linear duality", "n >= 1", "[n > 0]", "[[[0, 1], [1, 1]]]"));
  EXPECT_FALSE(follows_by("linear duality", "x >= 1", "[x > 0]", "[[[0, 1], [1, 1]]]"));
}

TEST(OptimumRules, ALeastValueIsReachedAtAPlaceThatCounts) {
  const auto is_least = [](const char* variable, const char* place, const char* value, const char* assumed = "[]") {
    const Expr x = with_whole(variable);
    return is_proved(is_least_value(x, {x}, {relation(">=", 2 * x, 3)}, {read(place)}, read(value)),
                     {.parts = {{"linear duality", items("[[[0, 1], [1, 1]]]")}}}, items(assumed));
  };
  EXPECT_TRUE(is_least("x", "3/2", "3/2"));
  EXPECT_TRUE(is_least("n", "2", "2"));
  EXPECT_FALSE(is_least("x", "1", "1"));
  EXPECT_FALSE(is_least("x", "2", "2"));
  EXPECT_FALSE(is_least("x", "2", "3/2"));
  EXPECT_FALSE(is_least("n", "3/2", "3/2"));
  EXPECT_FALSE(is_least("x", "x", "x"));
  EXPECT_FALSE(is_least("x", "sqrt(2)", "sqrt(2)", "[x > 1, x < 0]"));
}

TEST(OptimumRules, AWayKeepsToTheConstraints) {
  const auto falls = [](const char* variables, const char* constraints, const char* place, const char* way) {
    const Exprs own = items(variables);
    return is_proved(is_infimum(-own[0], own, items(constraints), items(place), -infinity()),
                     {.certificate = {read("t"), read(way)}});
  };
  EXPECT_TRUE(falls("[x, y]", "[x - y <= 1]", "[inf, inf]", "[t, t]"));
  EXPECT_TRUE(falls("[x, y]", "[x*y = 1]", "[inf, 0]", "[t, 1/t]"));
  EXPECT_FALSE(falls("[x, y]", "[x - y <= 1]", "[inf, inf]", "[2*t, t]"));
  EXPECT_FALSE(falls("[x, y]", "[x - y <= 1]", "[inf, inf]", "[t + 2, t]"));
  EXPECT_FALSE(falls("[x, y]", "[x - y <= 1]", "[inf, 0]", "[t, t]"));
  EXPECT_FALSE(falls("[x, y]", "[x - y <= 1]", "[1, inf]", "[1, t]"));
  EXPECT_FALSE(falls("[x, y]", "[x*y > 1]", "[inf, 0]", "[t, 1/t]"));
  EXPECT_FALSE(falls("[x, y]", "[y^2 <= -x]", "[inf, inf]", "[t^2, i*t]"));
  EXPECT_FALSE(falls("[n, m]", "[n - m >= 1/3, n - m <= 2/3]", "[inf, inf]", "[t + 1/2, t]"));
}

TEST(OptimumRules, AFiniteInfimumIsNeverReached) {
  const auto is_approached = [](const char* constraint) {
    return is_proved(is_infimum(read("x"), {read("x")}, {read(constraint)}, {0}, 0),
                     {.certificate = items("[t, [1/t]]"), .parts = {{"linear duality", items("[[[0, 1], [1, 1]]]")}}});
  };
  EXPECT_TRUE(is_approached("x > 0"));
  EXPECT_FALSE(is_approached("x >= 0"));
  EXPECT_FALSE(is_approached("x > -1"));
}

TEST(OptimumRules, AssumptionsOnAVariableDoNotEmptyItsRegion) {
  const Proof dual{.parts = {{"linear duality", items("[[[0, 1], [1, 1]]]")}}};
  EXPECT_TRUE(is_proved(has_no_point({read("x")}, items("[x > 1, x < 0]")), dual));
  EXPECT_FALSE(is_proved(has_no_point({read("x")}, items("[x > 1]")), dual, items("[x < 0]")));
}

TEST(OptimumRules, WeightsAreNotNegativeAndAddUp) {
  const char* parts = "[[2, x >= 1], [1, (x - 1)^2 >= 0]]";
  EXPECT_TRUE(follows_by("weighted sum", "x^2 >= 1", "[x >= 1]", parts));
  EXPECT_FALSE(follows_by("weighted sum", "x^2 >= 1", "[]", parts));
  EXPECT_FALSE(follows_by("weighted sum", "x^2 > 1", "[x >= 1]", parts));
  EXPECT_FALSE(follows_by("weighted sum", "x^2 >= 2", "[x >= 1]", parts));
  EXPECT_FALSE(follows_by("weighted sum", "x^2 >= 1", "[x <= 1]", "[[-2, x <= 1], [1, (x - 1)^2 >= 0]]"));
  EXPECT_FALSE(follows_by("weighted sum", "x >= 1", "[y = 0]", "[[(x - 1)/y, y = 0]]"));
}

TEST(OptimumRules, ALogarithmKeepsBelowItsTangent) {
  EXPECT_TRUE(follows_by("tangent of log", "log(x) <= log(2) + x/2 - 1", "[x > 0]", "[x, 2]"));
  EXPECT_FALSE(follows_by("tangent of log", "log(x) <= log(2) + x/2 - 1", "[]", "[x, 2]"));
  EXPECT_FALSE(follows_by("tangent of log", "log(x) <= x/2 - 1", "[x > 0]", "[x, 2]"));
  EXPECT_FALSE(follows_by("tangent of log", "log(x) <= log(y) + x/y - 1", "[x > 0]", "[x, y]"));
}

}  // namespace
}  // namespace reckon
