#include "support.h"

namespace reckon {
namespace {

// Small, and at each edge of a word.
std::string awkward_number(Random& random) {
  const std::array<const char*, 7> edges = {"0", "0", "0", "2^31", "3037000500", "2^62", "2^63"};
  const char* sign = random.between(0, 3) == 0 ? "-" : "";
  const char* edge = edges.at(random.between(0, std::ssize(edges) - 1));
  return fmt::format("({}({} + {}))", sign, edge, random.between(-3, 40));
}

TEST(Programs, WordsGiveWhatTheCheckedOpsGive) {
  int answered = 0;
  const std::vector<std::string> forms = split(
      "a + b - c; a*b*c; a/b; a // b; a*c // b; a % b; (a/c) % b; a^(b % 9 - 4); abs(a); sign(a); ceil(a/b); min(a, b, "
      "c); "
      "max(a, b); gcd(a, b, c); lcm(a, b); sqrt(a); floor(sqrt(abs(a))); is_prime(a); totient(a); moebius(a); "
      "power_mod(a, b, c); digits(a); digits(a, b); from_digits(digits(a), b); divisors(a); divisor_sigma(a); "
      "divisor_sigma(a, 0); binomial(a, b % 9); binomial(a % 90, b % 50); factorial(a % 30); "
      "mod(a^(b % 200) + c, b); mod(c*a^(b % 200) - 1, abs(c)); a < b; a/b >= c; a != b and b <= c",
      ';');
  for (int round = 0; round < rounds(1500); ++round) {
    Random random(round);
    const std::string& form = forms[round % forms.size()];
    const std::string a = awkward_number(random);
    const std::string b = awkward_number(random);
    const std::string c = awkward_number(random);
    const json::object direct = answer_request({{"task", "compute"},
                                                {"expr", "[" + form + "]"},
                                                {"vars", json::object{{"a", a}, {"b", b}, {"c", c}}},
                                                {"seconds", 120}});
    const std::string program = fmt::format("[{} for a, b, c in [[{}, {}, {}]]]", form, a, b, c);
    EXPECT_EQ(outcome(ask(program)), outcome(direct)) << program;
    answered += direct.contains("error") ? 0 : 1;
  }
  EXPECT_GT(answered, rounds(1500) / 2);
}

std::string random_program_part(Random& random, int depth) {
  const std::array<const char*, 6> leaves = {"a", "L", "k", "7", "x", "f(k)"};
  if (depth == 0) return leaves.at(random.between(0, std::ssize(leaves) - 1));
  const std::array<const char*, 16> forms = {
      "[{} for k in {}]", "sum({} for k, a in {} if k)", "L[{}:{}]",        "L[{}][::{}]",    "({} in {})",
      "({} not in {})",   "({} if k < 2 else {})",       "({} + {})",       "({} or not {})", "({} <= {})",
      "f({})[{}]",        "zip({}, ({} for k in L))",    "(L @ f({}, {}))", "x_({} + {})",    "({} implies {})",
      "f'({})^{}"};
  const std::string first = random_program_part(random, depth - 1);
  const std::string second = random_program_part(random, static_cast<int>(random.between(0, depth - 1)));
  return fmt::format(fmt::runtime(forms.at(random.between(0, std::ssize(forms) - 1))), first, second);
}

TEST(Programs, PrintingThenParsingGivesTheSameTree) {
  start_request();
  const Vocabulary vocabulary = vocabulary_of(catalog());
  for (int round = 0; round < rounds(500); ++round) {
    Random random(round);
    const std::string body = random_program_part(random, 2);
    const std::string text = fmt::format("[a, L] = [1, [2]]; f(k) = {}; {}", body, random_program_part(random, 3));
    const Expr tree = parse(text, vocabulary).tree;
    EXPECT_EQ(to_text(parse(to_text(tree), vocabulary).tree), to_text(tree)) << text;
    const Expr printed = parse(to_text(tree), vocabulary).tree;
    EXPECT_EQ(parse(to_text(printed), vocabulary).tree, printed) << text;
  }
}

TEST(Programs, LineBreaksSplitStatementsUnlessTheExpressionGoesOn) {
  for (const auto& [text, result] : {std::pair("a = 3\nb = 4\n\na*b\n", "12"),
                                     {"a = 3 # apples\r\n-a", "-3"},
                                     {"a = 3\n  - 4\na", "-1"},
                                     {"a = 3 +\n4\n[a,\n a]", "[7, 7]"},
                                     {"```python\nf(n) = 1 if n < 2\n  else n*f(n - 1)\nprint(f(4))\n```", "24"},
                                     {"x + 1\n+ 2", "x + 3"},
                                     {"x + y = 3\nx - y = 1", "!bad_input"}})
    EXPECT_EQ(outcome(ask(text)), result) << text;
}

TEST(Programs, StatementsOfPythonAreRefusedWithTheWayToWriteThem) {
  for (const auto& [text, advice] : {std::pair("s = 0\nfor k in range(3):\n  s += k\ns", "comprehension"),
                                     {"L = [1]; L[0] = 2; L", "comprehension"},
                                     {"L = []; L.append(1); L", "comprehension"},
                                     {"import os; 1", "sage_exec"},
                                     {"def f(x): return x\nf(1)", "f(x) = "}})
    EXPECT_NE(string_at(object_at(ask(text), "error"), "message").find(advice), std::string::npos) << text;
}

TEST(Programs, VarsDefineFunctionsAndReachDerivatives) {
  const auto with_vars = [](const char* expr, const json::object& vars) {
    return outcome(answer_request({{"task", "compute"}, {"expr", expr}, {"vars", vars}, {"seconds", 120}}));
  };
  EXPECT_EQ(with_vars("g'(x) + g(3)", {{"g(t)", "t^2"}}), "2*x + 9");
  EXPECT_EQ(with_vars("y'' - y", {{"y", "exp(2*t)"}}), "3*exp(2*t)");
  EXPECT_EQ(with_vars("[s for k in range(3)]", {{"s", "k + a"}, {"a", 10}}), "[10, 11, 12]");
  EXPECT_EQ(with_vars("g(2)", {{"g", "t + 1"}}), "!bad_input");
  EXPECT_EQ(with_vars("a = 1; a", {{"a", 2}}), "!bad_input");
}

TEST(Results, ShortenWhatTheyOnlyRepeat) {
  const json::object reply = ask("range(2000)");
  EXPECT_TRUE(string_at(reply, "result").ends_with("1998, 1999]"));
  EXPECT_EQ(string_at(reply, "latex"), R"(\left[0,\ 1,\ 2,\ \text{... 1994 more ...},\ 1997,\ 1998,\ 1999\right])");
  EXPECT_LT(string_at(ask("5000!"), "latex").size(), 100U);
  EXPECT_LT(string_at(ask("expand((x + 1)^90)"), "latex").size(), 100U);
  EXPECT_LT(string_at(ask(fmt::format("len(\"{}\")", std::string(5000, 'a'))), "input").size(), 100U);
}

}  // namespace
}  // namespace reckon
