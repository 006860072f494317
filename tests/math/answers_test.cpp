// Each row of answers/ expects "status: result ;; conditions", or "!" and the kind of an error. The status of a list
// that says whether it is complete is followed by ", complete" or ", partial".
#include "rows.h"
#include "support.h"

namespace reckon {
namespace {

std::string summary(const json::object& reply) {
  if (reply.contains("error")) return outcome(reply);
  const char* extent = !reply.contains("complete") ? "" : flag_at(reply, "complete") ? ", complete" : ", partial";
  const std::string conditions = join(strings_of(array_at(reply, "conditions")), ", ");
  return fmt::format("{}{}: {}{}{}", string_at(object_at(reply, "check"), "status"), extent, outcome(reply),
                     conditions.empty() ? "" : " ;; ", conditions);
}

class Answers : public testing::TestWithParam<std::string> {};

TEST_P(Answers, AreAsListed) {
  const std::vector<Row> rows = rows_of("answers", GetParam());
  EXPECT_FALSE(rows.empty());
  for (const Row& row : rows) {
    const json::object reply = ask(row.input, row.assume);
    EXPECT_EQ(summary(reply), row.expected) << row.line << "\n" << to_json(reply);
  }
}

INSTANTIATE_TEST_SUITE_P(All, Answers, testing::ValuesIn(tables_of("answers")),
                         [](const auto& info) { return info.param; });

TEST(Integration, EachMethodReachesItsOwnKindOfIntegrand) {
  for (const char* integrand :
       {"1/(x^3 + 2*x + 7)", "3^x/5^x*x", "x^n*log(a*x)", "x^3*atan(x)/(1 + x^2)^2", "(x - a)^(1/3)/x",
        "sqrt(x + sqrt(4 + x^2))", "x^2*(2 + x^4)^(1/4)", "(x^2 - 1)/((x^2 + 1)*sqrt(x^4 + 3*x^2 + 1))",
        "sqrt(x^4 + 9*x^2)", "sqrt(1 + cos(3*x))", "sqrt(cot(x))", "x^2/(x*sin(x) + cos(x))^2", "log(x)/(x + 3)",
        "x/(exp(x) + 2)", "x^(1/3)*exp(-2*x)", "(1 + x^5)^(1/3)", "sqrt(3 - sin(x)^2)", "1/sqrt((1 - x^2)*(4 - x^2))",
        "1/((3 - 2*x)^(7/2)*(1 + x + 2*x^2)^3)"}) {
    const json::object reply = ask(fmt::format("integrate({}, x)", integrand));
    EXPECT_TRUE(is_word_of(string_at(object_at(reply, "check"), "status"), "proved tested"))
        << integrand << to_json(reply);
  }
}

TEST(Results, SayHowTheyWereRead) {
  const json::object reply = ask("1/2x + E");
  EXPECT_EQ(string_at(reply, "input"), "x/2 + E");
  EXPECT_EQ(array_at(reply, "notes").size(), 2U);
  EXPECT_EQ(string_at(ask("sqrt(2)/alpha"), "latex"), R"(\frac{\sqrt{2}}{\alpha})");
  EXPECT_EQ(string_at(ask("solve(x^2 = 2, x)"), "approx"), "[x = -1.41421356237310, x = 1.41421356237310]");
  EXPECT_EQ(string_at(ask("verify(sqrt(x^2) = x)"), "counterexample"), "x = -1");
  EXPECT_TRUE(flag_at(ask("solve(exp(x) = 2, x)"), "complete"));
  EXPECT_FALSE(flag_at(ask("solve(tan(x) = x, x)"), "complete"));
}

TEST(Errors, PointAtThePlaceAndSuggestARepair) {
  const auto message = [](std::string_view expr) {
    return std::string(string_at(object_at(ask(expr), "error"), "message"));
  };
  EXPECT_EQ(message("2*(x + 1"), "At character 3, 2* <<HERE>> (x + 1\nThis '(' is never closed. Add ')'.");
  EXPECT_NE(message("integrat(x, x)").find("Did you mean 'integrate'?"), std::string::npos);
  EXPECT_NE(message("limit(x)").find("limit(expr, var, point, [dir])"), std::string::npos);
}

}  // namespace
}  // namespace reckon
