// The rules for derivatives and integrals: what they prove, and what they must not.
#include "math/kernel/calculus.h"
#include "math/arith/integration.h"
#include "support.h"

namespace reckon {
namespace {

bool derives(const char* term, const char* slope) {
  return is_proved(has_derivative(read(term), read("x"), read(slope)));
}

// The integral is "[f, low, high, value]". Any symbols are 1/3 where the antiderivative is shown to have a value.
bool integrates(const char* integral, const Exprs& certificate, const Exprs& hypotheses = {}) {
  const Expr e = read(integral);
  const Proof point{.certificate = Exprs(symbols_of(list(certificate)).size(), rational(1, 3))};
  return is_proved(has_integral(e[0], read("x"), e[1], e[2], e[3]), {"", certificate, {point}}, hypotheses);
}

bool integrates(const char* integral, const char* certificate, const Exprs& hypotheses = {}) {
  return integrates(integral, read(certificate).args(), hypotheses);
}

TEST(Calculus, DifferentiatesOnlyWhatIsSmooth) {
  EXPECT_TRUE(derives("sin(x)^2", "sin(2*x)"));
  EXPECT_TRUE(derives("x*log(abs(x)) - x", "log(abs(x))"));
  EXPECT_TRUE(derives("abs(y)*x", "abs(y)"));
  EXPECT_FALSE(derives("sin(x)^2", "sin(x)"));
  EXPECT_FALSE(derives("x*log(abs(x)) - x", "log(x)"));
  EXPECT_FALSE(derives("log(abs(x + i))", "1/(x + i)"));
  EXPECT_FALSE(derives("sqrt(x^2)", "1"));
  EXPECT_FALSE(derives("floor(x)", "0"));
  EXPECT_FALSE(derives("sign(exp(i*x))", "0"));
  EXPECT_FALSE(derives("[x]", "[1]"));
  EXPECT_FALSE(is_proved(has_derivative(read("x^2"), read("x^2"), 1)));
  EXPECT_FALSE(is_proved(predicate("derivative", {1})));
}

TEST(Calculus, DifferentiatesEllipticIntegralsOnlyOnTheirOwnSideOfACut) {
  EXPECT_TRUE(derives("2*elliptic_e(x/2, 2)", "sqrt(1 - 2*sin(x/2)^2)"));
  EXPECT_TRUE(derives("elliptic_f(asin(x), y)", "1/(sqrt(1 - x^2)*sqrt(1 - y*x^2))"));
  EXPECT_FALSE(derives("elliptic_f(asin(x), y)", "1/sqrt((1 - x^2)*(1 - y*x^2))"));
  EXPECT_FALSE(derives("elliptic_f(x, 2)", "sqrt(1 - 2*sin(x)^2)"));
  EXPECT_FALSE(derives("elliptic_f(pi/2 + i*x, 1/2)", "i/sqrt(1 - cosh(x)^2/2)"));
  EXPECT_FALSE(derives("elliptic_f(x, x)", "1/sqrt(1 - x*sin(x)^2)"));
}

TEST(Calculus, NeedsAnAllowedPointForAValue) {
  const Expr statement = has_some_value(read("1/x"));
  EXPECT_TRUE(is_proved(statement, {"", {1}}));
  for (const Exprs& point :
       {Exprs{}, Exprs{0}, Exprs{1, 1}, Exprs{imaginary_unit()}, Exprs{list({})}, Exprs{read("y")}})
    EXPECT_FALSE(is_proved(statement, {"", point}));
  EXPECT_FALSE(is_proved(statement, {"", {1}}, {read("x > 2")}));
  EXPECT_FALSE(is_proved(has_some_value(read("1/(sin(x)^2 + cos(x)^2 - 1)")), {"", {1}}));
}

TEST(Calculus, AppliesTheFundamentalTheorem) {
  EXPECT_TRUE(integrates("[1/x, 2, 1, -log(2)]", "[log(x)]"));
  EXPECT_TRUE(integrates("[x, 0, y, y^2/2]", "[x^2/2]"));
  EXPECT_TRUE(integrates("[abs(x), -1, 2, 5/2]", "[-x^2/2, 0, x^2/2]"));
  EXPECT_TRUE(integrates("[abs(sin(x)), 0, 2*pi, 4]", "[-cos(x), pi, cos(x)]"));
  EXPECT_TRUE(integrates("[exp(y*x), 0, 1, (exp(y) - 1)/y]", "[exp(y*x)/y]", {read("y != 0")}));
}

TEST(Calculus, RefusesAPoleAJumpOrAKinkInTheRange) {
  EXPECT_FALSE(integrates("[1/x^2, -1, 1, -2]", "[-1/x]"));
  EXPECT_FALSE(integrates("[1/(x - y)^2, 0, 1, 1/(y - 1) - 1/y]", "[1/(y - x)]"));
  EXPECT_FALSE(integrates("[1/(1 + x^2), -1, 1, -pi/2]", "[-atan(1/x)]"));
  EXPECT_FALSE(integrates("[i, 0, 2*pi, 0]", "[log(exp(i*x))]"));
  EXPECT_FALSE(integrates("[abs(x), -1, 2, 3/2]", "[x^2/2]"));
  EXPECT_FALSE(integrates("[abs(x*(x - 1/10^9)), 0, 1, 1/3 - 1/(2*10^9)]", "[x^3/3 - x^2/(2*10^9)]"));
  EXPECT_FALSE(integrates("[floor(x/100), 0, 101, 0]", "[0]"));
  EXPECT_FALSE(integrates("[sign(x - 1/2), 0, 1, 0]", "[0]"));
  EXPECT_FALSE(integrates("[cos(x), 0, inf, 0]", "[sin(x)]"));
}

TEST(Calculus, RefusesAForgedAntiderivative) {
  for (const char* certificate : {"[]", "[x]", "[x^2/2, 1]", "[[x]]", "[x^2/2, x, x^2/2]", "[x^2/2, i, x^2/2]"})
    EXPECT_FALSE(integrates("[x, 0, 1, 1/2]", certificate)) << certificate;
  EXPECT_FALSE(integrates("[x, 0, 1, 1]", "[x^2/2]"));
  EXPECT_FALSE(integrates("[x, 0, 1, 1]", "[x]", {read("x = 1")})) << "a hypothesis on the bound variable";
  EXPECT_FALSE(integrates("[exp(y*x), 0, 1, (exp(y) - 1)/y]", "[exp(y*x)/y]")) << "a dropped condition";
  EXPECT_FALSE(integrates("[abs(y), 0, 1, y]", Exprs{read("x") * Expr::symbol("y", kPositive)})) << "other facts";
}

TEST(Calculus, ChecksEachDigitOfAQuadrature) {
  const auto rounds = [](const char* f, const char* shown) {
    return is_proved(integral_rounds_to(read(f), read("x"), 0, 1, read(shown)));
  };
  EXPECT_TRUE(rounds("4/(1 + x^2)", "N(pi, 20)"));
  EXPECT_TRUE(rounds("abs(3*x - 1)", "N(5/6)"));
  EXPECT_FALSE(rounds("4/(1 + x^2)", "N(pi + 10^-18, 20)"));
  EXPECT_FALSE(rounds("4/(1 + x^2) + exp(-10^12*(x - 1/3)^2)", "N(pi)"));
  EXPECT_FALSE(rounds("4/(1 + x^2)", "pi"));
  EXPECT_FALSE(rounds("abs(x + i + 1/3)", "N(5/6 + i)"));
  EXPECT_FALSE(rounds("y", "N(1/3)"));
}

TEST(Calculus, QuadratureKeepsToItsRation) {
  const Expr f = read("sin(10^5*x^2)");
  const Expr x = read("x");
  const long before = steps_taken();
  EXPECT_FALSE(within(Effort{1000}, [&] { return std::optional(enclose_integral(f, x, 0, 1, 200, 0)); }));
  EXPECT_LT(steps_taken() - before, 2000);
}

}  // namespace
}  // namespace reckon
