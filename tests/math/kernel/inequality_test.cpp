// The rules for signs, cases, the real line and residues: one true use of each, and what they must not prove.
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/kernel/identity.h"
#include "math/methods/line_proof.h"
#include "support.h"

namespace reckon {
namespace {

// In these, n is whole, p is positive, and t is new to the goal.
Expr term_of(std::string_view text) {
  return substitute(read(text), {{Expr::symbol("n"), Expr::symbol("n", kInteger)},
                                 {Expr::symbol("p"), Expr::symbol("p", kPositive)}});
}

Proof step(std::string rule, std::string_view certificate, std::vector<Proof> parts = {}) {
  return {std::move(rule), term_of(certificate).args(), std::move(parts)};
}

bool follows(std::string_view claim, const Proof& proof, std::string_view hypotheses = "[]") {
  return is_proved(term_of(claim), proof, term_of(hypotheses).args());
}

TEST(InequalityRules, AddAndMultiplySigns) {
  EXPECT_TRUE(follows("x^2 - 2*x + 2 > 0", step("signed terms", "[1, (x - 1)^2]")));
  EXPECT_FALSE(follows("x^2 - 2*x + 1 > 0", step("signed terms", "[(x - 1)^2, 0]")));
  EXPECT_FALSE(follows("x^2 - 2*x > 0", step("signed terms", "[1, (x - 1)^2]")));
  EXPECT_FALSE(follows("x^2 + i >= i", step("signed terms", "[x^2]")));
  EXPECT_FALSE(follows("x^2 > 0", step("signed terms", "[x^4/(x^2 + x^4), x^6/(x^2 + x^4)]"))) << "no value at 0";
  EXPECT_TRUE(follows("x*y > 0", step("signed factors", "[-x, 1, -y, 1]"), "[x < 0, y < 0]"));
  EXPECT_FALSE(follows("x^2 > 0", step("signed factors", "[x, 2]")));
  EXPECT_FALSE(follows("-x^2 >= 0", step("signed factors", "[i*x, 2]")));
  EXPECT_FALSE(follows("x >= 0", step("signed factors", "[sqrt(x), 2]")));
  EXPECT_FALSE(follows("x != 0", step("signed factors", "[1/x, -1]")));
  EXPECT_TRUE(follows("x != 0", step("nonzero multiple", "[x*y > 0, y]"), "[x*y > 0]"));
  EXPECT_FALSE(follows("x != 0", step("nonzero multiple", "[1 > 0, 1/x]")));
  EXPECT_FALSE(follows("x != 0", step("nonzero multiple", "[x^2 >= 0, x]")));
}

TEST(InequalityRules, TakeNoFactsFromACertificate) {
  const Expr x = Expr::symbol("x");
  const Expr boastful = Expr::symbol("x", kPositive);
  EXPECT_FALSE(is_proved(relation(">", x, 0), {"signed terms", {boastful}}));
  EXPECT_FALSE(is_proved(relation(">", x, 0), {"replace", {x, boastful}}));
  EXPECT_FALSE(is_proved(relation(">", x, 0), {"line", {boastful, -1, 1}}));
  EXPECT_FALSE(is_proved(term_of("mod(2*x, 2) = 0"), {"residues", {Expr::symbol("x", kInteger), 0, 0, 2}}));
}

TEST(InequalityRules, CombineAssumedEquations) {
  EXPECT_TRUE(follows("x^2 = y^2", step("assumed equations", "[x = y, x + y]"), "[x = y]"));
  EXPECT_FALSE(follows("x^2 = y^2", step("assumed equations", "[x = y, x + y]")));
  EXPECT_FALSE(follows("x = 1", step("assumed equations", "[x^2 = x, 1/x]"), "[x^2 = x]"));
}

TEST(InequalityRules, SplitNameAndReplace) {
  const std::vector<Proof> each_part = {step("or", "[0]"), step("or", "[1]")};
  EXPECT_TRUE(follows("x > 0 or x <= 0", step("split", "[x > 0]", each_part)));
  EXPECT_FALSE(follows("sqrt(x) > 0 or sqrt(x) <= 0", step("split", "[sqrt(x) > 0]", each_part)));
  EXPECT_FALSE(follows("x > 0 or x < 0", step("split", "[x > 0 or x < 0]", each_part)));
  const Proof by_name = step("assumed equations", "[p = x, -1]");
  const Proof renamed = step("name", "[p, x]", {{}, step("replace", "[x, p]", {by_name})});
  EXPECT_TRUE(follows("x^3 > 0", renamed, "[x > 0]"));
  EXPECT_FALSE(follows("x^3 > 0", renamed));
  EXPECT_FALSE(follows("x = 1", step("name", "[x, 1]"))) << "a name that is taken";
  EXPECT_FALSE(follows("x > 0", step("replace", "[x, 1]")));
  EXPECT_TRUE(follows("sin(x) <= 1", step("known range", "[sin(x)]")));
  EXPECT_FALSE(follows("cos(i*x) <= 1", step("known range", "[cos(i*x)]")));
  EXPECT_FALSE(follows("1/sin(x) <= 1", step("known range", "[1/sin(x)]")));
  EXPECT_FALSE(follows("x <= 0 or x >= 1", step("known range", "[x]")));
}

TEST(InequalityRules, NeedASlopeAllTheWay) {
  EXPECT_TRUE(follows("sinh(x - 1) > 0", step("mean value", "[x, t, 1, 1]"), "[x > 1]"));
  EXPECT_FALSE(follows("sinh(x - 1) > 0", step("mean value", "[x, t, 1, 1]"), "[x >= 1]"));
  EXPECT_FALSE(follows("sinh(x - 1) >= 0", step("mean value", "[x, t, 1, 1]")));
  EXPECT_FALSE(follows("-1/x >= 1", step("mean value", "[x, t, -1, 1]"), "[x >= -1]")) << "a pole";
  EXPECT_FALSE(follows("tan(x) >= 0", step("mean value", "[x, t, 0, 1]"), "[x >= 0]")) << "a pole";
  EXPECT_FALSE(follows("-floor(x) >= 0", step("mean value", "[x, t, 0, 1]"), "[x >= 0]")) << "a jump";
  EXPECT_FALSE(follows("x - x^2 >= 0", step("mean value", "[x, t, 0, 1, 1/2]"), "[x >= 0]"));
}

TEST(InequalityRules, MissNoRootOnTheLine) {
  EXPECT_TRUE(follows("x^2 > 2", step("line", "[x, -2, 0, 17/12, 2]"), "[x > 3/2]"));
  EXPECT_FALSE(follows("x^2 > 2", step("line", "[x, -2, 2]")));
  EXPECT_FALSE(follows("x^2 > 2", step("line", "[x, 2, 3]")));
  EXPECT_FALSE(follows("(x^2 - 2)^2 > 0", step("line", "[x, -2, 0, 2]")));
  EXPECT_FALSE(follows("x < pi", step("line", "[x, 0, 1]")));
  EXPECT_FALSE(follows("x < pi", step("line", "[x, 3, 4]"), "[x < 22/7]")) << "two landmarks as one";
  EXPECT_FALSE(follows("sqrt(x) >= 0", step("line", "[x, -1, 1]")));
  for (const char* certificate : {"[]", "[x]", "[1, 2]", "[x, y]", "[x, 2, 1]", "[x, [1]]"})
    EXPECT_FALSE(follows("x > 0", step("line", certificate))) << certificate;
}

TEST(InequalityRules, ProveARegionEquivalentToItsInequality) {
  const auto are_equivalent = [](std::string_view first, std::string_view second) {
    const Expr both = term_of(fmt::format("(not ({0}) or ({1})) and (not ({1}) or ({0}))", first, second));
    const std::optional<Proof> proof = proof_on_line(both, {}, Expr::symbol("x"));
    return proof && is_proved(both, *proof);
  };
  EXPECT_TRUE(are_equivalent("x^2 - x > 1", "x < (1 - sqrt(5))/2 or x > (1 + sqrt(5))/2"));
  EXPECT_TRUE(are_equivalent("x^3 <= 2", "x <= 2^(1/3)"));
  EXPECT_TRUE(are_equivalent("abs(x - 1) < abs(x)", "x > 1/2"));
  EXPECT_FALSE(are_equivalent("x^3 <= 2", "x < 2^(1/3)"));
  EXPECT_FALSE(are_equivalent("x^3 <= 2", "x <= 2^(1/3) + 10^-2000"));
}

TEST(InequalityRules, CoverAWholePeriod) {
  EXPECT_TRUE(follows("mod(n^3 - n, 6) = 0", step("residues", "[n, 0, 0, 6]")));
  EXPECT_FALSE(follows("mod(n^2 - n, 6) = 0", step("residues", "[n, 0, 0, 2]")));
  EXPECT_FALSE(follows("mod(n*(n - 1)/2, 2) = 0", step("residues", "[n, 0, 0, 2]")));
  EXPECT_FALSE(follows("mod(n, 2) + n < 5", step("residues", "[n, 0, 0, 2]")));
  EXPECT_TRUE(follows("mod(4^n, 3) = 1", step("residues", "[n, 0, 0, 1]"), "[n >= 0]"));
  EXPECT_FALSE(follows("mod(2^n, 3) = 1", step("residues", "[n, 0, 0, 1]"), "[n >= 0]"));
  EXPECT_FALSE(follows("mod(2^n, 2) = 0", step("residues", "[n, 1, 1, 1]"), "[n >= 0]"));
  EXPECT_FALSE(follows("mod(2^(50 - n), 2) = 0", step("residues", "[n, 0, 0, 1]"), "[n >= 0]"));
  EXPECT_FALSE(follows("mod(n, 2) = 0", step("residues", "[n, 0, 0, 2]"), "[n > 5]"));
  EXPECT_FALSE(follows("mod(n, 2) = 0", step("residues", "[n, 0, 0, 0]")));
}

TEST(Identities, HoldAtThePolesOfTheirRewrites) {
  for (const char* claim : {"binomial(x, y) = binomial(x, x - y)", "binomial(n, n - 1) = n",
                            "((-1)^n - 1)*gamma((-1)^n + 2) = 0", "abs(x)^(-y) > 0", "im(zeta(1/2, x)) = 0"})
    EXPECT_FALSE(follows(claim, {})) << claim;
  EXPECT_TRUE(follows("binomial(x + 1, y) = binomial(x, y) + binomial(x, y - 1)", {}));
  EXPECT_TRUE(follows("binomial(p, y) = binomial(p, p - y)", {}));
}

TEST(Identities, DoNotFollowFromHypothesesOnceOutright) {
  EXPECT_FALSE(is_proved(outright(read("x > 0")), {}, {read("x > 0")}));
  EXPECT_TRUE(is_proved(is_finite_value(read("log(2)"))));
  EXPECT_FALSE(is_proved(is_finite_value(log(read("sin(1)^2 + cos(1)^2 - 1")))));
}

TEST(Samples, MeetEquationsAndTheAssumptionsOnOtherSymbols) {
  const Scope circle{{read("x^2 + y^2 = 1")}};
  EXPECT_EQ(is_zero(read("x^4 - y^4 - x^2 + y^2"), circle), Truth::yes);
  EXPECT_EQ(is_zero(read("x - y"), circle), Truth::no);
  const Scope chain{{read("x > y"), read("y > 3")}};
  const std::vector<Substitution> samples = sample_values({read("x")}, 8, chain);
  EXPECT_FALSE(samples.empty());
  for (const Substitution& sample : samples) EXPECT_GT(sample.at(read("x")).value(), 3);
  EXPECT_NE(is_zero(read("abs(x - 3) - x + 3"), chain), Truth::no);
}

}  // namespace
}  // namespace reckon
