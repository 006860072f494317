#include "math/kernel/polynomials.h"

#include "math/arith/polynomial.h"
#include "support.h"

namespace reckon {
namespace {

Proof by_patterns(const char* certificate) { return {"degree patterns", read(certificate).args()}; }

TEST(PolynomialRules, ProveIrreducibilityByDegreesWithNothingTrusted) {
  for (const char* f : {"x + 1", "x^2 + 1", "x^5 - x - 1", "x^2 + y^2 - 1", "x*y + 1", "x^3/2 - 1"}) {
    const auto theorem = prove(is_irreducible(read(f)), {}, by_patterns("[x, 2, 3, 5, 7, 11, 13, 17, 19]"));
    EXPECT_TRUE(theorem && theorem->trusted().empty()) << f;
  }
}

TEST(PolynomialRules, RefuseForgedPatterns) {
  EXPECT_FALSE(is_proved(is_irreducible(read("x^2 - 1")), by_patterns("[x]")));
  EXPECT_FALSE(is_proved(is_irreducible(read("x^2 - 4")), by_patterns("[x, 4, 9, -3]"))) << "no primes";
  EXPECT_FALSE(is_proved(is_irreducible(read("(3*x + 1)*(x^2 + 1)")), by_patterns("[x, 3]"))) << "a factor vanishes";
  EXPECT_FALSE(is_proved(is_irreducible(read("(y + 1)*(x^2 + 1)")), by_patterns("[x, 3, 7, 11]"))) << "a factor in y";
  EXPECT_FALSE(is_proved(is_irreducible(read("x^2 - 1")), by_patterns("[y, 3]")));
}

TEST(PolynomialRules, NeverPassAProductOrACommonFactor) {
  const Exprs variables = read("[x, y]").args();
  for (int round = 0; round < rounds(100); ++round) {
    RandomTerms random(round);
    const Expr f = random.polynomial(variables);
    const Expr g = random.polynomial(variables);
    if (!f.has_symbols() || !g.has_symbols()) continue;
    EXPECT_FALSE(is_proved(is_irreducible(expand(f * g)), by_patterns("[x, 2, 3, 5, 7, 11, 13, 17, 19, 23]"))) << round;
    EXPECT_FALSE(is_proved(share_no_factor({expand(f * g), expand(f * (g + 1)), 0}))) << round;
    EXPECT_TRUE(is_proved(share_no_factor({f, expand(f * g + 1)}))) << round;
  }
}

TEST(PolynomialRules, CheckMultipliersAndResidues) {
  EXPECT_TRUE(is_proved(share_no_divisor({6, 35}), {"", {6, -1}}));
  EXPECT_FALSE(is_proved(share_no_divisor({6, 4}), {"", {rational(1, 6), 0}}));
  EXPECT_FALSE(is_proved(share_no_divisor({6, 4}), {"", {1, -1}}));
  EXPECT_FALSE(is_proved(share_no_factor({0, 0})));
  EXPECT_TRUE(is_proved(is_irreducible_modulo(read("x^2 + 1"), 3)));
  EXPECT_FALSE(is_proved(is_irreducible_modulo(read("x^2 + 1"), 5)));
  EXPECT_FALSE(is_proved(is_irreducible_modulo(read("x^2 + 1"), 9)));
  EXPECT_TRUE(is_proved(vanishes_modulo(read("5*x + 10"), 5)));
  EXPECT_FALSE(is_proved(vanishes_modulo(read("x^5 - x"), 5)));
  EXPECT_TRUE(is_proved(vanishes_modulo(read("(x + 2*y)^2 - x^2"), 4)));
  EXPECT_FALSE(is_proved(vanishes_modulo(read("(x + y)^4 - x^4 - y^4"), 4)));
  EXPECT_TRUE(is_proved(vanishes_modulo(read("x/2 + 3*x"), 7)));
  for (const char* other : {"x/5", "5/x", "5*sin(x)", "5*x^k", "5*sqrt(2)"})
    EXPECT_FALSE(is_proved(vanishes_modulo(read(other), 5))) << other;
  EXPECT_FALSE(is_proved(vanishes_modulo(read("x"), 1)));
}

}  // namespace
}  // namespace reckon
