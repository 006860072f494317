// The rules of logic, identity, decimals and irreducibility: what they prove, and what they must not.
#include "math/kernel/decimals.h"
#include "math/kernel/identity.h"
#include "math/kernel/polynomials.h"
#include "math/kernel/rule.h"
#include "support.h"

namespace reckon {
namespace {

static_assert(!std::is_default_constructible_v<Theorem> && !std::is_aggregate_v<Theorem>);

TEST(Kernel, ProvesPlainStatementsWithNoCertificate) {
  for (const char* claim : {"(x + y)^2 = x^2 + 2*x*y + y^2", "sin(2*x) = 2*sin(x)*cos(x)", "x^2 + 1 > 0", "pi < 22/7",
                            "sqrt(3 + 2*sqrt(2)) = 1 + sqrt(2)", "[x, 1] = [x, sin(x)^2 + cos(x)^2]",
                            "x^2 >= 0 and 1 != 2", "sin(x)^2 + cos(x)^2 <= 1"}) {
    EXPECT_TRUE(is_proved(read(claim))) << claim;
  }
}

TEST(Kernel, ProvesNoFalseStatementByAnyRule) {
  for (const char* claim : {"sqrt(x^2) = x", "log(x*y) = log(x) + log(y)", "x^2 > 0", "x + i < x + i + 1", "pi > 22/7",
                            "exp(pi*sqrt(163)) = 262537412640768744", "[x, 1] = [x, 2]", "[x] = [x, x]",
                            "x > 0 or x < 0", "x^2 >= 0 and x > 0", "N(pi) = N(pi + 10^-99)", "i <= i", "inf < inf"}) {
    const Expr statement = read(claim);
    EXPECT_FALSE(is_proved(statement)) << claim;
    for (const Rule& rule : all_rules()) {
      for (const Exprs& certificate : {Exprs{}, Exprs{0}, Exprs{1}, Exprs{-1}, Exprs{statement}, Exprs{list({})}})
        EXPECT_FALSE(is_proved(statement, {std::string(rule.name), certificate})) << claim << " by " << rule.name;
    }
  }
}

TEST(Kernel, UsesAHypothesisOnlyIfItIsGiven) {
  const Expr claim = read("sqrt((x - 1)^2) = x - 1");
  EXPECT_TRUE(is_proved(claim, {}, {read("x > 1")}));
  EXPECT_FALSE(is_proved(claim, {}, {read("x > 0")}));
}

TEST(Kernel, NamesTheLibrariesThatItTrusts) {
  EXPECT_EQ(prove(is_irreducible(read("x^2 + 1")), {}).value().trusted().size(), 1U);
  EXPECT_TRUE(prove(read("x = x"), {}).value().trusted().empty());
  for (const char* other : {"x^2 - 1", "(x + 1)^2", "7", "1/x", "sin(x)"})
    EXPECT_FALSE(is_proved(is_irreducible(read(other))));
}

TEST(Kernel, FindsADroppedCondition) {
  const Expr safe = divides_safely(read("x^(y + 1)/(y + 1)"), read("x^y"), {read("x")});
  EXPECT_FALSE(is_proved(safe));
  EXPECT_FALSE(is_proved(safe, {}, {read("y != 1")}));
  EXPECT_TRUE(is_proved(safe, {}, {read("y != -1")}));
}

TEST(Kernel, ChecksEachDigit) {
  const Expr rounded = read("N(pi, 20)");
  EXPECT_TRUE(is_proved(rounds_to(pi(), rounded)));
  EXPECT_FALSE(is_proved(rounds_to(read("pi + 10^-19"), rounded)));
  EXPECT_FALSE(is_proved(rounds_to(read("pi + i/10^10"), rounded)));
  EXPECT_FALSE(is_proved(rounds_to(read("e"), rounded), {"", {pi()}})) << "a certificate of another number";
}

}  // namespace
}  // namespace reckon
