// The rules for sums, products and the solutions of function equations: what they prove, and what they must not.
#include "math/kernel/sums.h"
#include "support.h"

namespace reckon {
namespace {

// The index is x, and the upper bound is y.
bool is_proved_by_induction(Kind kind, const char* term, long low, const char* formula, long start,
                            const Exprs& hypotheses = {read("floor(y) = y"), read("y >= 5")}) {
  const Expr value = substitute(read(formula), read("x"), read("y"));
  return is_proved(has_total_over(kind, read(term), read("x"), low, read("y"), value), {"", {read(formula), start}},
                   hypotheses);
}

Expr unknown(const char* name, const Expr& place) { return Expr::node(Kind::call, {place}, name); }

TEST(SumRules, AddAndMultiplyGivenTerms) {
  EXPECT_TRUE(is_proved(has_total(Kind::add, {1, 2, read("x")}, read("x + 3"))));
  EXPECT_TRUE(is_proved(has_total(Kind::mul, {}, 1)));
  EXPECT_TRUE(is_proved(has_total(Kind::add, {read("[1, 2]"), read("[3, 4]")}, read("[4, 6]"))));
  const Exprs matrices = {read("[[1, 1], [0, 1]]"), read("[[1, 0], [1, 1]]")};
  EXPECT_TRUE(is_proved(has_total(Kind::mul, matrices, read("[[2, 1], [1, 1]]"))));
  EXPECT_FALSE(is_proved(has_total(Kind::mul, matrices, read("[[1, 1], [1, 2]]")))) << "the other order";
  EXPECT_FALSE(is_proved(has_total(Kind::mul, {2, 3}, 5)));
  EXPECT_FALSE(is_proved(has_total(Kind::add, {}, list({}))));
  EXPECT_FALSE(is_proved(has_total(Kind::add, {read("[1, 2]"), read("[3]")}, read("[4, 2]"))));
  EXPECT_FALSE(is_proved(has_total(Kind::add, {read("N(pi)")}, read("N(pi + 10^-99)"))));
}

TEST(SumRules, CheckEachOtherFormOfASummand) {
  const Expr term = read("1/(1 + sqrt(2))");
  EXPECT_TRUE(is_proved(has_total(Kind::add, {term}, read("sqrt(2) - 1")), {"", {read("sqrt(2) - 1")}}));
  for (const Exprs& forms : {Exprs{1}, Exprs{term}, Exprs{1, 0}, Exprs{list({})}, Exprs{Expr::text("1")}})
    EXPECT_FALSE(is_proved(has_total(Kind::add, {term}, 1), {"", forms}));
}

TEST(SumRules, SeeWhereATermHasNoValue) {
  const Expr k = read("x");
  EXPECT_TRUE(is_proved(has_values_from({read("1/(x - 3)"), read("factorial(x - 4)"), read("y^x")}, k, 4)));
  for (const char* term : {"1/(x - 4)", "1/(x - 10^9)", "factorial(x - 5)", "log(x - 4)", "y^(x - 5)", "1/(x + y)",
                           "tan(pi*x/8)", "gamma(10^6 - x)", "binomial(x - 5, y)"}) {
    EXPECT_FALSE(is_proved(has_values_from({read(term)}, k, 4))) << term;
  }
}

TEST(SumRules, ProveAFormulaByInduction) {
  EXPECT_TRUE(is_proved_by_induction(Kind::add, "x", 1, "x*(x + 1)/2", 0));
  EXPECT_TRUE(is_proved_by_induction(Kind::mul, "x", 1, "factorial(x)", 1));
  EXPECT_FALSE(is_proved_by_induction(Kind::add, "x", 1, "x*(x + 1)/2 + 1", 0)) << "a wrong start";
  EXPECT_FALSE(is_proved_by_induction(Kind::add, "x", 1, "x^2", 0)) << "a wrong step";
  EXPECT_FALSE(is_proved_by_induction(Kind::add, "x", 1, "x*(x + 1)/2 - 1", 1));
  EXPECT_FALSE(is_proved_by_induction(Kind::add, "x", 1, "x*(x + 1)/2 - 3", 2)) << "a start inside the range";
  EXPECT_FALSE(is_proved_by_induction(Kind::add, "binomial(x, 32)", 0, "0", 0));
  EXPECT_FALSE(is_proved_by_induction(Kind::add, "1/((x - 3)*(x - 2))", 1, "-1/2 - 1/(x - 2)", 0)) << "past a pole";
  EXPECT_FALSE(is_proved_by_induction(Kind::add, "x", 1, "x*(x + 1)/2", 0, {read("y >= 5")})) << "a bound of 11/2";
  EXPECT_FALSE(is_proved_by_induction(Kind::add, "x", 1, "x*(x + 1)/2", 0, {read("floor(y) = y")})) << "a bound of -9";
}

TEST(SumRules, TakeNoMalformedInduction) {
  const Expr statement = has_total_over(Kind::add, read("x"), read("x"), 1, 10, 56);
  const Expr formula = read("x*(x + 1)/2");
  for (const Exprs& certificate : {Exprs{}, Exprs{formula}, Exprs{formula, 0}, Exprs{56, 0}, Exprs{list({}), 0},
                                   Exprs{formula, infinity()}, Exprs{formula, 0, 0}}) {
    EXPECT_FALSE(is_proved(statement, {"", certificate}));
  }
}

TEST(SumRules, PutASolutionIn) {
  const Expr x = read("x");
  const auto solves = [&](const char* formula, const Exprs& gaps) {
    return is_proved(is_solved_by(gaps, {equation(unknown("f", x), read(formula))}));
  };
  const Expr wave = unknown("f''", x) + unknown("f", x);
  EXPECT_TRUE(solves("sin(x)", {wave, unknown("f'", 0) - 1}));
  EXPECT_TRUE(solves("2^x", {unknown("f", x + 1) - 2 * unknown("f", x)}));
  EXPECT_FALSE(solves("cos(x)", {wave, unknown("f'", 0) - 1}));
  EXPECT_FALSE(solves("sin(2*x)", {wave}));
  EXPECT_FALSE(solves("sign(x)", {unknown("f'", x)}));
  EXPECT_FALSE(solves("sin(x)/x", {unknown("f", 0) - 1}));
  EXPECT_FALSE(is_proved(is_solved_by({wave}, {1})));
}

TEST(SumRules, CheckAMinor) {
  const Exprs constants = {read("x"), read("y")};
  const auto has_rank = [&](const Exprs& terms, long rank, const Exprs& certificate) {
    return is_proved(has_jacobian_rank(terms, constants, rank, constants), {"", certificate});
  };
  const Exprs apart = {read("x + y"), read("x*y")};
  const Exprs alike = {read("x + y"), read("2*x + 2*y")};
  EXPECT_TRUE(has_rank(apart, 2, {list(apart), list(constants), list({0, 1})}));
  EXPECT_FALSE(has_rank(apart, 2, {list(apart), list(constants), list({1, 1})}));
  EXPECT_FALSE(has_rank(alike, 2, {list(alike), list(constants), list({0, 1})}));
  EXPECT_FALSE(has_rank(alike, 2, {list(apart), list(constants), list({0, 1})})) << "other terms";
  EXPECT_FALSE(has_rank(alike, 2, {list({alike[0]}), list({constants[0]}), list({0, 1})})) << "a smaller minor";
  for (const Exprs& malformed : {Exprs{}, Exprs{1, 2, 3}, Exprs{list(apart), list(constants), list({})}})
    EXPECT_FALSE(has_rank(apart, 2, malformed));
}

}  // namespace
}  // namespace reckon
