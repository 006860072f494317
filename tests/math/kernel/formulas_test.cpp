// The rules for formulas of logic: truth tables, and Z3's word on quantifiers.
#include "math/kernel/formulas.h"
#include "support.h"

namespace reckon {
namespace {

const Expr& whole_n() {
  static const Expr n = Expr::symbol("n", kInteger);
  return n;
}

Expr is_so_that(std::string_view text) {
  return is_so(substitute(read(text), {{Expr::symbol("n"), whole_n()}, {Expr::symbol("z"), Expr::symbol("z", 0)}}));
}
Expr negated(const Expr& formula) { return call("not", {formula}); }
Expr there_is(const Expr& x, const Expr& body) { return negated(for_all({x}, negated(body))); }
bool is_valid_by_z3(const Expr& formula) { return is_proved(is_valid(formula), {"", {kBrief.steps}}); }

TEST(FormulaRules, TruthTablesTakeOnlyFormulas) {
  const Expr p = is_so_that("x > 0");
  const Expr q = is_so_that("y > 0");
  EXPECT_TRUE(is_proved(is_tautology(call("or", {same_truth(p, q), same_truth(p, negated(q))}))));
  EXPECT_FALSE(is_proved(is_tautology(call("or", {p, q}))));
  EXPECT_FALSE(is_proved(is_tautology(call("or", {is_so_that("sqrt(x) > 0"), is_so_that("sqrt(x) <= 0")}))));
  EXPECT_FALSE(is_proved(is_tautology(read("sqrt(x) > 0 or not sqrt(x) > 0"))));
  const Expr rounded = is_so(equation(Expr::decimal(1, Rational(1, 10), 1), 1));
  EXPECT_FALSE(is_proved(is_tautology(same_truth(rounded, rounded))));
  EXPECT_FALSE(is_proved(is_tautology(1)));
  EXPECT_FALSE(is_proved(predicate("truth table", {})));
}

TEST(FormulaRules, QuantifiersAreDecidedAndNameZ3) {
  const Expr y = Expr::symbol("y");
  const Expr statement = is_valid(there_is(y, is_so_that("y^3 + abs(y)/2 = x")));
  EXPECT_EQ(prove(statement, {}, {"", {kBrief.steps}}).value().trusted(), std::vector<std::string>{"Z3"});
  EXPECT_TRUE(is_valid_by_z3(there_is(y, is_so_that("sqrt(y^2 + 1) > max(x, 2)"))));
  EXPECT_TRUE(is_valid_by_z3(there_is(whole_n(), is_so_that("mod(3*n, 7) = 1"))));
  for (const Exprs& forged : {Exprs{}, Exprs{0}, Exprs{-1}, Exprs{y}, Exprs{pow(10, 9)}, Exprs{1000, 1000}})
    EXPECT_FALSE(is_proved(statement, {"", forged}));
}

// Each would hold if a pole, a range, or a part that cannot be written were left out.
TEST(FormulaRules, QuantifiersProveNothingFalse) {
  const Expr y = Expr::symbol("y");
  for (const char* body : {"x*y = 1", "y^2 = x", "1/y = x", "y/(y - x) = 1", "abs(y)/y = x", "exp(y) = x", "sin(y) = x",
                           "sqrt(y) = x", "sqrt(y)*y < 0", "sqrt(y^2 + 1) = x", "floor(y) = x", "y = z", "y = i"})
    EXPECT_FALSE(is_valid_by_z3(there_is(y, is_so_that(body)))) << body;
  for (const char* body : {"n = x", "2*n = 1", "n^2 = 2", "mod(2*n, 4) = 1", "floor(n/2) = n/2 + 1/2"})
    EXPECT_FALSE(is_valid_by_z3(there_is(whole_n(), is_so_that(body)))) << body;
  const Expr positive = Expr::symbol("y", kPositive);
  EXPECT_FALSE(is_valid_by_z3(there_is(positive, is_so(equation(positive, 0)))));
  EXPECT_FALSE(is_valid_by_z3(for_all({y}, is_so(relation(">", positive, 0)))));
  EXPECT_FALSE(is_valid_by_z3(call("or", {negated(for_all({y}, is_so_that("y^2 >= 0"))), is_so_that("y > 0")})));
  EXPECT_FALSE(is_valid_by_z3(for_all({y}, read("y >= y"))));
}

}  // namespace
}  // namespace reckon
