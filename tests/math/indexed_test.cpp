// A sum that stays symbolic must mean what its terms do, whatever is done to it before its bounds get values.
#include "math/term/folds.h"
#include "support.h"

#include "math/kernel/unknowns.h"

namespace reckon {
namespace {

class RandomSums : public Random {
 public:
  using Random::Random;

  std::string one_of(const std::vector<std::string>& choices) { return choices[between(0, std::ssize(choices) - 1)]; }

  // In the index k and the parameter a.
  std::string term() {
    std::vector<std::string> parts;
    for (long count = between(1, 3); count > 0; --count) {
      const std::string unknown = one_of({"x_k", "x_(k + 1)", "x_(k + 2)", "y_k", "x_(2*k)", "y_(n + 2 - k)", "f'(a*k)",
                                          "(x_k - a)^2", "sum(a*x_j, j, 1, k)", "sum(w_(j, k), j, 1, n)"});
      parts.push_back(fmt::format("{}*{}", one_of({"1", "-1", "a", "k", "(k - a)", "y_k", "2^k", "exp(a)"}), unknown));
    }
    parts.push_back(one_of({"0", "1", "a*k", "k^2"}));
    return join(parts, " + ");
  }

  std::string total(const std::string& upper) {
    const std::string kind = between(0, 4) == 0 ? "product" : "sum";
    const std::string own = term();
    return fmt::format("{}({}, k, {}, {})", kind, own, between(0, 1), upper);
  }
};

std::string result_of(const std::string& expr) {
  const json::object reply = ask(expr);
  EXPECT_FALSE(reply.contains("error")) << expr << to_json(reply);
  return outcome(reply);
}

TEST(SymbolicSums, AgreeWithTheirTermsAfterAnOp) {
  RandomSums random(1);
  for (long round = 0; round < rounds(40); ++round) {
    const std::string first = random.total("n");
    const std::string sums = first + " - " + random.total(random.one_of({"n", "n + 1"}));
    const std::string question =
        fmt::format(fmt::runtime(random.one_of({"{}", "diff({}, a)", "simplify({})", "expand({})"})), sums);
    const long n = random.between(0, 3);
    // The result goes through its text, which so must parse back.
    const std::string late = result_of(fmt::format("subs({}, n, {})", result_of(question), n));
    const std::string early = result_of(fmt::format("n = {}; {}", n, question));
    EXPECT_EQ(result_of(fmt::format("verify({} = {})", late, early)), "true") << question << " at n = " << n;
  }
}

TEST(SymbolicSums, AreNeverProvedEqualToAChangedOne) {
  RandomSums random(2);
  for (long round = 0; round < rounds(20); ++round) {
    const std::string term = "z_k + " + random.term();
    const std::string range = random.one_of({"0, n", "2, n", "1, n + 1", "1, 2*n"});
    EXPECT_EQ(result_of(fmt::format("verify(sum({0}, k, 1, n) = sum({0}, k, {1}))", term, range)), "false") << term;
  }
}

TEST(SymbolicSums, InductionNeedsAWholeCountItsStartAndValues) {
  start_request();
  const Expr n = Expr::symbol("n");
  const Expr k = fresh_symbol(kInteger);
  const auto total = [&](const Expr& last) { return sealed({Kind::add, call("x_", {k}), k, 1, last, "k"}); };
  const Expr is_whole = equation(call("floor", {n}), n);
  const Expr from_zero = relation(">=", n, 0);
  const auto by_induction = [&](const Expr& zero, long start, const Exprs& hypotheses) {
    const Proof normal{.certificate = {normal_folds()}};
    return is_proved(for_all_unknowns(equation(zero, 0)), {"", {n, start}, {normal, normal}}, hypotheses);
  };
  const Expr nothing = total(n + 1) - total(n) - call("x_", {n + 1});
  EXPECT_TRUE(by_induction(nothing, 0, {is_whole, from_zero}));
  EXPECT_FALSE(by_induction(nothing, 0, {from_zero}));
  EXPECT_FALSE(by_induction(nothing, 1, {is_whole, from_zero}));
  EXPECT_FALSE(by_induction(nothing / (n - 3), 0, {is_whole, from_zero}));
  // A range that may be reversed is not split.
  EXPECT_TRUE(is_proved(for_all_unknowns(equation(nothing, 0)), {"", {normal_folds()}}, {is_whole, from_zero}));
  EXPECT_FALSE(is_proved(for_all_unknowns(equation(nothing, 0)), {"", {normal_folds()}}, {is_whole}));
}

}  // namespace
}  // namespace reckon
