#include <fstream>
#include <sstream>

#include "base/text.h"
#include "support.h"
#include "worker/help.h"

namespace reckon {
namespace {

TEST(Catalog, EveryExampleGivesItsResult) {
  for (const Op& op : catalog().ops()) {
    EXPECT_FALSE(op.examples.empty()) << op.name;
    for (const Example& example : op.examples) {
      const json::object reply = ask(example.input);
      EXPECT_EQ(outcome(reply), example.result) << example.input << to_json(reply).substr(0, 300);
      if (op.area != "Pictures") {
        EXPECT_NE(string_at(object_at(reply, "check"), "status"), "unchecked") << example.input;
      }
    }
  }
}

// The last value in the answer is off by one if it is whole, and by a part in 10^12 otherwise.
Expr spoiled(const Expr& e) {
  if (e.is(Kind::constant) && is_condition(e)) return call("not", {e});
  if (e.is(Kind::text)) return Expr::text(e.name() + "'");
  if (is_scalar(e)) return e.is_integer() || is_infinite(e) ? (is_infinite(e) ? -e : e + 1) : e * (1 + pow(10, -12));
  Exprs args = e.args();
  args.back() = spoiled(args.back());
  return call(e.name(), args);
}

Check check_of(std::string_view question, const Expr& answer) {
  read("0");
  Evaluator evaluator;
  const Expr call = parse(question, catalog_vocabulary()).tree;
  return catalog().find(call.name())->check(evaluator.arguments_of(call), answer);
}

TEST(Checks, EachRefutesANearMissOfItsOwnExamples) {
  int refuted = 0;
  for (const Op& op : catalog().ops()) {
    for (const Example& example : op.examples) {
      if (!op.check || !example.input.starts_with(op.name)) continue;
      read("0");
      const Expr right = canonical(Evaluator().evaluate(parse(example.input, catalog_vocabulary()).tree));
      // A multiple of a polynomial has the same roots, and one of a general solution is as general.
      const Expr wrong = op.name == "minpoly"                        ? right + 1
                         : op.name == "groebner"                     ? list({right[0], right[1] + 1})
                         : op.name == "dsolve" && right.is_call("=") ? equation(right[0], right[1] + pow(10, -12))
                                                                     : spoiled(right);
      EXPECT_TRUE(check_of(example.input, wrong).refuted()) << example.input << " accepted " << to_text(wrong);
      ++refuted;
    }
  }
  EXPECT_GT(refuted, 110);
}

TEST(Checks, RefuteTheClassicMistakes) {
  const std::vector<std::pair<const char*, const char*>> mistakes = {
      // Right only for positive x.
      {"integrate(abs(x), x)", "x^2/2"},
      {"integrate(sqrt(x^4 + x^2), x)", "(x^2 + 1)^(3/2)/3"},
      {"simplify(sqrt(x^2 + 2*x + 1))", "x + 1"},
      {"diff(abs(x), x)", "1"},
      {"limit(abs(x)/x, x, 0)", "1"},
      {"solve(x^2 > 4, x)", "x > 2"},
      // Right only near 0.
      {"integrate(abs(x - 500), x)", "500*x - x^2/2"},
      // An interior pole, and an antiderivative that jumps.
      {"integrate(1/x^2, x, -1, 1)", "-2"},
      {"integrate(1/(2 + cos(x)), x, 0, 2*pi)", "0"},
      {"integrate(1/x^2, x, 1, inf)", "inf"},
      // A spurious root, a missing one, and a boundary on the wrong side.
      {"solve(sqrt(x + 2) = x, x)", "[x = -1, x = 2]"},
      {"solve(x^3 = 1, x)", "[x = 1]"},
      {"solve(x^2 <= 4, x)", "-2 < x and x <= 2"},
      // Composite factors, and a strong pseudoprime.
      {"factor(91)", "91"},
      {"is_prime(3215031751)", "true"},
      {"next_prime(7)", "13"},
      // Values that summation methods give to divergent series.
      {"sum((-1)^k, k, 0, inf)", "1/2"},
      {"sum(2^k, k, 0, inf)", "-1"},
      {"limit(1/log(x), x, inf)", "1/100"},
      {"limit(atan(x), x, inf)", "inf"},
      {"series(cos(x), x, 0, 6)", "1 - x^2/2"},
      {"maximize(x^3 - 3*x, x, -2, 3)", "[2, x = -1]"},
      {"eigenvalues([[2, 0], [0, 3]])", "[2, 2]"},
      {"gcd(12, 18)", "3"},
      {"divisors(12)", "[1, 2, 3, 4, 12]"},
  };
  for (const auto& [question, answer] : mistakes) {
    EXPECT_TRUE(check_of(question, read(answer)).refuted()) << question << " accepted " << answer;
  }
}

TEST(Checks, ARefutedAnswerGivesWayToTheNextMethodAndIsNeverReturned) {
  Op op{"double", "n", "", {}, {[](const Args& a) { return a[0] + 2; }}, [](const Args& a, const Expr& answer) {
          return proved_if(answer / 2 == a[0], "halved");
        }};
  Evaluator evaluator;
  const Args args{evaluator, {Expr(5)}, {}, {}};
  EXPECT_THROW(run(op, args), Failure);
  op.methods.emplace_back([](const Args& a) { return a[0] * 2; });
  EXPECT_EQ(run(op, args).value, 10);
}

TEST(Help, FindsAnOpFromWords) {
  const std::vector<std::pair<const char*, const char*>> queries = {
      {"partial fractions", "apart("},     {"area under a curve", "integrate("},
      {"chinese remainder", "crt("},       {"standard deviation", "stdev("},
      {"taylor expansion", "series("},     {"differential equation", "dsolve("},
      {"greatest common divisor", "gcd("}, {"least squares regression", "linear_fit("},
      {"prove an identity", "verify("},    {"diagonalize a matrix", "jordan_form("},
      {"Integrate", "integrate("},         {"how many primes below", "prime_count("}};
  for (const auto& [query, op] : queries) EXPECT_TRUE(help(query).starts_with(op)) << query << ": " << help(query);
  for (const Op& op : catalog().ops()) EXPECT_NE(help("").find(usage(op)), std::string::npos);
}

TEST(Help, TheReferencePageIsCurrent) {
  std::ostringstream page;
  page << std::ifstream("docs/ops.md").rdbuf();
  EXPECT_TRUE(page.str() == reference("")) << "Run scripts/reference.";
}

}  // namespace
}  // namespace reckon
