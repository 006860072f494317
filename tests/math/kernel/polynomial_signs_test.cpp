// The rule `polynomial signs`: a true use of each step, forged certificates, and random steps held against values.
#include "math/kernel/sign_problem.h"
#include "math/positivity/search.h"
#include "support.h"

namespace reckon {
namespace {

// In these, p and q are positive, and u and v are not negative. The variables are 1, a spare one, and then the symbols.
Expr with_signed_symbols(std::string_view text) {
  Substitution signs;
  for (const char* name : {"p", "q"}) signs[Expr::symbol(name)] = Expr::symbol(name, kPositive);
  for (const char* name : {"u", "v"}) signs[Expr::symbol(name)] = Expr::symbol(name, kNonnegative);
  return substitute(read(text), signs);
}

Expr named_step(std::string name, std::string_view arguments) {
  Exprs items = read(arguments).args();
  items.insert(items.begin(), Expr::text(std::move(name)));
  return list(items);
}

bool has_signs_by(std::string_view claim, Exprs steps, std::string_view hypotheses = "[]") {
  const Exprs known = with_signed_symbols(hypotheses).args();
  Exprs places;
  for (long i = 0; i < std::ssize(known); ++i) places.emplace_back(i);
  steps.insert(steps.begin(), list(places));
  return is_proved(with_signed_symbols(claim), {"polynomial signs", steps}, known);
}

bool has_signs_found(std::string_view claim, std::string_view hypotheses = "[]") {
  const auto steps = unless_refused([&] {
    return steps_by_all_means(read_sign_problem(with_signed_symbols(claim), with_signed_symbols(hypotheses).args()));
  });
  return steps && has_signs_by(claim, *steps, hypotheses);
}

TEST(PolynomialSigns, ReadOnlyRealTerms) {
  EXPECT_TRUE(has_signs_by("p/(u + q) > 0", {}));
  EXPECT_FALSE(has_signs_by("u/(u + q) > 0", {}));
  EXPECT_FALSE(has_signs_by("p/(x + q) >= 0", {}));
  EXPECT_FALSE(has_signs_by("sqrt(x) >= 0", {}));
  EXPECT_FALSE(has_signs_by("cbrt(x) >= 0", {}));
  EXPECT_FALSE(has_signs_by("log(x)^2 >= 0", {}));
  EXPECT_FALSE(has_signs_by("x^2 + i >= i", {}));
  EXPECT_FALSE(has_signs_by("x >= 0", {}, "[sqrt(x)*sqrt(y) <= 0]"));
  EXPECT_FALSE(is_proved(read("x > 0"), {"polynomial signs", {list({0})}}));
}

TEST(PolynomialSigns, KeepTheEdgesOfEachCase) {
  const Expr cut = named_step("cut", "[2, 3, 1]");
  EXPECT_TRUE(has_signs_by("u^2 + v^2 - 2*u*v >= 0", {cut}));
  EXPECT_FALSE(has_signs_by("p^2 + q^2 - 2*p*q > 0", {cut}));
  EXPECT_FALSE(has_signs_by("p >= q", {cut}));
  EXPECT_FALSE(has_signs_by("p > 1", {named_step("sign", "[2]")}));
  EXPECT_FALSE(has_signs_by("x^2 > 0", {named_step("sign", "[2]"), named_step("sign", "[2]")}));
  EXPECT_FALSE(has_signs_by("(x - 1)^2 > 0", {named_step("factor", "[]")}));
  for (const char* forged : {"[2, 2, 1]", "[2, 3, 0]", "[2, 3, -1]", "[2, 9, 1]", "[2, 3, x]", "[2, 3]"})
    EXPECT_FALSE(has_signs_by("u^2 + v^2 - 2*u*v >= 0", {named_step("cut", forged)})) << forged;
}

TEST(PolynomialSigns, SolveOnlyWithALeadThatIsNotZero) {
  const Expr solve = named_step("solve", "[2, 0]");
  EXPECT_TRUE(has_signs_by("x > 0", {solve}, "[p*x = 1]"));
  EXPECT_FALSE(has_signs_by("x >= 0", {solve}, "[u*x = v]"));
  EXPECT_FALSE(has_signs_by("x >= 0", {solve}, "[y*x = 1]"));
  EXPECT_FALSE(has_signs_by("x >= 0", {named_step("power", "[2, 2]"), solve}, "[x^2 = 1]"));
  EXPECT_FALSE(has_signs_by("x > 0", {named_step("slack", "[2, 0, [1, 0, 0, 0]]")}, "[x > -1]"));
}

TEST(PolynomialSigns, TakeAwayOnlySquares) {
  const auto squares = [](std::string_view multiplier, std::string_view terms) {
    return Exprs{named_step("squares", fmt::format("[0, {}, {}]", multiplier, terms))};
  };
  const char* one = "[1, 0, 0, 0]";
  EXPECT_TRUE(has_signs_by("x^2 - 2*x + 1 >= 0", squares(one, "[[[1, 0, 0, 0], [1, 0, 0, 1, -1, 1, 0, 0]]]")));
  EXPECT_FALSE(has_signs_by("x^2 - 2*x + 1 > 0", squares(one, "[[[1, 0, 0, 0], [1, 0, 0, 1, -1, 1, 0, 0]]]")));
  EXPECT_FALSE(has_signs_by("2*x - x^2 - 1 >= 0", squares(one, "[[[-1, 0, 0, 0], [1, 0, 0, 1, -1, 1, 0, 0]]]")));
  EXPECT_FALSE(has_signs_by("x >= 0", squares(one, "[[[1, 0, 0, 1], [1, 0, 0, 0]]]")));
  EXPECT_FALSE(has_signs_by("x >= 0", squares("[1, 0, 0, 1]", "[]")));
  EXPECT_FALSE(has_signs_by("x >= 0", squares("[]", "[]")));
  EXPECT_FALSE(has_signs_by("x >= 0", squares("[1, 0, 0]", "[1]")));
}

TEST(PolynomialSigns, RemoveRootsWithTheirSigns) {
  EXPECT_TRUE(has_signs_found("sqrt(u + 1) + sqrt(v + 1) >= 1 + sqrt(u + v + 1)"));
  EXPECT_FALSE(has_signs_found("sqrt(u + 1) + sqrt(v + 1) > 1 + sqrt(u + v + 1)"));
  EXPECT_FALSE(has_signs_found("sqrt(x^2 + 2*x + 1) <= x + 1"));
  EXPECT_FALSE(has_signs_found("(u + 1)^(2/3) + (u + 1)^(1/3) + 1 <= 0", "[u = 0]")) << "its norm is 0";
}

TEST(PolynomialSigns, RoundSquaresThatHaveZeros) {
  EXPECT_TRUE(has_signs_found("(x^2 + y^2 + z^2)^2 >= 3*(x^3*y + y^3*z + z^3*x)")) << "some zeros are irrational";
  EXPECT_TRUE(has_signs_found("(a^2 + b^2 + c^2)*(x^2 + y^2 + z^2) >= (a*x + b*y + c*z)^2"));
  EXPECT_FALSE(has_signs_found("(x^2 + y^2 + z^2)^2 > 3*(x^3*y + y^3*z + z^3*x)"));
}

// A claim is made to fail at a point, at which it is otherwise as tight as can be.
TEST(PolynomialSigns, ProveNothingThatFailsAtAPoint) {
  const Exprs symbols = with_signed_symbols("[p, u, x]").args();
  for (int round = 0; round < rounds(40); ++round) {
    start_request();
    Random random(round);
    const Substitution point = {
        {symbols[0], random.between(1, 3)}, {symbols[1], random.between(0, 2)}, {symbols[2], random.between(-2, 2)}};
    const auto vanishing = [&] {
      const Expr line = random.between(-2, 2) * symbols[0] + random.between(-2, 2) * symbols[1] + symbols[2];
      const Exprs shapes = {line, abs(line), sqrt(line * line + symbols[0]), line * symbols[1], line / symbols[0]};
      const Expr& shape = shapes[random.between(0, std::ssize(shapes) - 1)];
      return shape - substitute(shape, point);
    };
    const Expr claim = relation(">", pow(vanishing(), 2) + random.between(0, 1) * symbols[1] * abs(vanishing()), 0);
    const Exprs known = {relation(round % 2 == 0 ? "=" : ">=", vanishing(), 0)};
    EXPECT_FALSE(unless_refused([&] { return steps_by_few_cones(read_sign_problem(claim, known)); }))
        << to_text(claim) << " if " << to_text(known[0]);
  }
}

}  // namespace
}  // namespace reckon
