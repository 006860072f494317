// The rules for solutions: one true use of each, and certificates that must fail.
#include "math/kernel/solutions.h"
#include "math/arith/attempt.h"
#include "math/kernel/rule.h"
#include "support.h"

namespace reckon {
namespace {

Exprs terms_in(std::string_view text) { return read(text).args(); }

Expr forced(std::string_view constraints, std::string_view rows) {
  return forces(terms_in(constraints), {read("x")}, terms_in(rows), {});
}

// What one step derives: the first constraint of each case. Nothing if it is refused, or leaves a false goal.
std::optional<Expr> cases_after(const Expr& statement, std::string_view rule, const Exprs& certificate) {
  const auto reduce = std::ranges::find(all_rules(), rule, &Rule::name)->reduce;
  const Reduction goals = unless_refused([&] { return reduce({statement, {}}, certificate); });
  if (!goals) return std::nullopt;
  Exprs derived;
  for (const Goal& goal : *goals) {
    if (goal.statement.is_named("?forces")) {
      derived.push_back(goal.statement[0].size() > 0 ? goal.statement[0][0] : boolean(true));
    } else if (!is_proved(goal.statement)) {
      return std::nullopt;
    }
  }
  return list(derived);
}

std::optional<Expr> cases_after(std::string_view known, std::string_view rule, std::string_view certificate) {
  return cases_after(forced(known, "[]"), rule, terms_in(certificate));
}

TEST(Solutions, AreSubstitutedIntoEachConstraint) {
  const auto solves = [](std::string_view row, std::string_view constraints, const Exprs& hypotheses = {}) {
    return is_proved(are_solutions({read(row)}, {read("x")}, terms_in(constraints)), {}, hypotheses);
  };
  EXPECT_TRUE(solves("[sqrt(2)]", "[x^2 - 2 = 0, x > 0]"));
  EXPECT_FALSE(solves("[-sqrt(2)]", "[x^2 - 2 = 0, x > 0]"));
  EXPECT_TRUE(solves("[root_of(x^5 - x - 1, 1.2)]", "[x^6 - x^2 - x = 0]"));
  EXPECT_FALSE(solves("[root_of(x^5 - x - 1, 1.2)]", "[x^5 - x - 2 = 0]"));
  EXPECT_FALSE(solves("[0]", "[x*gamma(x) = 0]"));
  EXPECT_FALSE(solves("[1/y]", "[x*y - 1 = 0]"));
  EXPECT_TRUE(solves("[1/y]", "[x*y - 1 = 0]", {read("2*y != 0")}));
  EXPECT_FALSE(solves("[x]", "[x > 1]", {read("x > 1")}));
  EXPECT_FALSE(solves("[1, 2]", "[x - 1 = 0]"));
  EXPECT_TRUE(is_proved(is_real_number(read("(1 + i)^2*i"))));
  EXPECT_FALSE(is_proved(is_real_number(read("1 + i/10^500"))));
  EXPECT_FALSE(is_proved(is_whole_number(read("1 + 10^-500"))));
}

TEST(Solutions, ARegionHasNoPointTooManyOrTooFew) {
  const auto is_region = [](std::string_view region, std::string_view constraints) {
    const Proof on_line{"line", terms_in("[x, -1/2, 1/2, 3/2]")};
    const Proof proof{"", {}, {on_line, on_line, on_line}};
    return is_proved(describes(read(region), terms_in(constraints)), proof, {read("x != 0")});
  };
  EXPECT_TRUE(is_region("0 < x and x <= 1", "[1/x >= 1]"));
  EXPECT_FALSE(is_region("0 <= x and x <= 1", "[1/x >= 1]"));
  EXPECT_FALSE(is_region("0 < x and x < 1", "[1/x >= 1]"));
  EXPECT_FALSE(is_proved(describes(boolean(true), terms_in("[gamma(x)^2 >= 0]"))));
}

TEST(Solutions, ACaseEndsInARowOrAnAbsurdity) {
  const Proof proof{"replacement", terms_in("[x, 2]"), {{"", terms_in("[0, []]")}}};
  EXPECT_TRUE(is_proved(forced("[x - 2 = 0]", "[[2]]"), proof));
  EXPECT_FALSE(is_proved(forced("[x - 2 = 0]", "[[3]]"), proof));
  EXPECT_FALSE(is_proved(forced("[x - 3 = 0]", "[[2]]"), proof));
  EXPECT_FALSE(is_proved(forced("[x - 2 = 0]", "[]"), proof));
  const Expr n = Expr::symbol("n", kInteger);
  const Expr is_even = forces({}, {4}, {list({2 * n})}, {n});
  EXPECT_TRUE(is_proved(is_even, {"", terms_in("[0, [2]]")}));
  EXPECT_FALSE(is_proved(is_even, {"", terms_in("[0, [2]]")}, {relation(">", n, 5)}));
  EXPECT_FALSE(is_proved(forces({}, {3}, {list({2 * n})}, {n}), {"", terms_in("[0, [3/2]]")}));
  EXPECT_TRUE(cases_after("[x^2 + 1 = 0]", "absurd case", "[x^2 + 1 = 0]"));
  EXPECT_FALSE(cases_after("[x^2 - 1 = 0]", "absurd case", "[x^2 - 1 = 0]"));
  EXPECT_FALSE(cases_after("[x^2 - 1 = 0]", "absurd case", "[1 = 0]"));
}

TEST(Solutions, ACertificateBringsNoFactsOfItsOwn) {
  const Expr claim = relation("<", Expr::symbol("x", kPositive), 0);
  EXPECT_FALSE(cases_after(forced("[x < 0]", "[]"), "absurd case", {claim}));
}

TEST(Solutions, AProductLosesNoFactor) {
  EXPECT_EQ(cases_after("[x^2 - x = 0]", "zero product", "[[x^2 - x], [1], [x, x - 1]]"), read("[x = 0, x - 1 = 0]"));
  for (const char* forged : {"[[x^2 - x], [1], [x]]", "[[x^2 - x], [1/x], [x - 1]]", "[[x], [1], [x]]",
                             "[[x^2 - x], [], []]", "[[x^2 - x], [1], [x^2 - x, 1/(x - 1), x - 1]]"})
    EXPECT_FALSE(cases_after("[x^2 - x = 0]", "zero product", forged)) << forged;
}

TEST(Solutions, RootsAreCountedOnlyIfTheyDiffer) {
  EXPECT_TRUE(cases_after("[x^2 - 2 = 0]", "count of roots", "[x^2 - 2, x, [sqrt(2), -sqrt(2)]]"));
  for (const char* forged : {"[x^2 - 2, x, [sqrt(2)]]", "[x^2 - 2, x, [sqrt(2), sqrt(3 + 2*sqrt(2)) - 1]]",
                             "[x^2 - 2, x, [sqrt(2), 1]]", "[x - 1, x, [1]]"})
    EXPECT_FALSE(cases_after("[x^2 - 2 = 0]", "count of roots", forged)) << forged;
}

TEST(Solutions, AFunctionIsAppliedOnlyWhereItHasAValue) {
  EXPECT_EQ(cases_after("[log(x) - 2 = 0]", "both sides", R"([log(x), 2, "exp"])"), read("[x - exp(2) = 0]"));
  EXPECT_FALSE(cases_after("[log(x) - 2 = 0]", "both sides", R"([log(x), 3, "exp"])"));
  EXPECT_FALSE(cases_after("[x - y = 0]", "both sides", R"([x, y, "log"])"));
  EXPECT_FALSE(cases_after("[x - y = 0]", "both sides", R"([x, y, "gamma"])"));
}

TEST(Solutions, AWaveIsInvertedWithANewCount) {
  const Expr turns = 2 * pi() * Expr::symbol("k", kInteger);
  EXPECT_EQ(cases_after("[sin(x) = 0]", "inverse of a wave", R"([sin(x), 0, "k"])"),
            list({equation(read("x") - turns, 0), equation(read("x - pi") - turns, 0)}));
  EXPECT_FALSE(cases_after("[sin(x) = 0]", "inverse of a wave", R"([sin(x), 0, "x"])"));
  EXPECT_FALSE(cases_after("[sin(x) = 0]", "inverse of a wave", R"([sin(x), 1, "k"])"));
  EXPECT_FALSE(cases_after("[sinh(x) = 0]", "inverse of a wave", R"([sinh(x), 0, "k"])"));
}

TEST(Solutions, WholeNumbersAreAllTried) {
  const auto tried = [](Facts facts, long least, long most, bool swapped = false) {
    const Expr n = Expr::symbol("n", facts);
    const Exprs bounds = {relation(">", n, 0), relation("<=", n, 3)};
    return cases_after(forces(bounds, {n}, {}, {}), "whole range",
                       {n, least, most, bounds[swapped ? 1 : 0], bounds[swapped ? 0 : 1]});
  };
  EXPECT_EQ(tried(kInteger, 0, 3).value().size(), 4U);
  EXPECT_FALSE(tried(kInteger, 2, 3) || tried(kInteger, 0, 2) || tried(kReal, 0, 3) || tried(kInteger, 9, -9, true));
  const auto divided = [](Facts facts, long product) {
    const Expr a = Expr::symbol("a", kInteger);
    const Expr b = Expr::symbol("b", facts);
    return cases_after(forces({equation(a * b - 6, 0)}, {a, b}, {}, {}), "whole divisors", {a, b, product});
  };
  EXPECT_EQ(divided(kInteger, 6).value().size(), 8U);
  EXPECT_FALSE(divided(kReal, 6) || divided(kInteger, 3));
}

TEST(Solutions, AZeroIsEnclosedWithItsDigits) {
  const auto encloses = [](std::string_view f, std::string_view shown, std::string_view box,
                           std::string_view conditions = "[]") {
    return is_proved(has_zero_with_digits(read(f), read("x"), read(shown), terms_in(conditions)), {"", terms_in(box)});
  };
  const char* near_root = "[14142136/10^7, 0, 10^-6]";
  EXPECT_TRUE(encloses("x^2 - 2", "N(sqrt(2), 4)", near_root));
  EXPECT_TRUE(encloses("x^2 + 2", "N(sqrt(2)*i, 4)", "[0, 14142136/10^7, 10^-6]"));
  EXPECT_FALSE(encloses("x^2 + 3", "N(sqrt(2)*i, 4)", "[0, 14142136/10^7, 10^-6]"));
  EXPECT_FALSE(encloses("x^2 - 2", "N(sqrt(2), 12)", near_root));
  EXPECT_FALSE(encloses("x^2 - 3", "N(sqrt(2), 4)", near_root));
  EXPECT_FALSE(encloses("1/(x^2 - 2)", "N(sqrt(2), 4)", near_root));
  EXPECT_FALSE(encloses("sign(x^2 - 2) + 1/2", "N(sqrt(2), 4)", near_root));
  EXPECT_FALSE(encloses("x^2 - 2", "N(sqrt(2), 4)", near_root, "[x < 0]"));
  EXPECT_FALSE(encloses("x^2 - 2", "N(sqrt(2), 4)", "[x, 0]"));
}

TEST(Solutions, NoMalformedCertificateProvesAnEmptyList) {
  const Expr statement = forced("[x - 1 = 0]", "[]");
  for (const Rule& rule : solution_rules()) {
    for (const Expr& item : terms_in(R"([0, -1, x, x - 1, [], [[]], [x - 1], x - 1 = 0, "k", inf])")) {
      for (size_t size = 0; size <= 5; ++size)
        EXPECT_FALSE(is_proved(statement, {std::string(rule.name), Exprs(size, item)})) << rule.name;
    }
  }
}

}  // namespace
}  // namespace reckon
