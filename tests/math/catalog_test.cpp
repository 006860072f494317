#include <fstream>
#include <sstream>

#include "base/text.h"
#include "math/kernel/rule.h"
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

TEST(Help, FindsAnOpFromWords) {
  const std::vector<std::pair<const char*, const char*>> queries = {
      {"partial fractions", "apart("},     {"area under a curve", "integrate("},
      {"chinese remainder", "crt("},       {"standard deviation", "stdev("},
      {"taylor expansion", "series("},     {"differential equation", "dsolve("},
      {"greatest common divisor", "gcd("}, {"least squares regression", "linear_fit("},
      {"prove an identity", "verify("},    {"diagonalize a matrix", "diagonalize("},
      {"Integrate", "integrate("},         {"how many primes below", "prime_count("}};
  for (const auto& [query, op] : queries) EXPECT_TRUE(help(query).starts_with(op)) << query << ": " << help(query);
  for (const Op& op : catalog().ops()) EXPECT_NE(help("").find(usage(op)), std::string::npos);
}

TEST(Manual, ListsEachRuleAndWhatItTrusts) {
  std::ostringstream page;
  page << std::ifstream("docs/trust.md").rdbuf();
  for (const Rule& rule : all_rules()) {
    const std::string name = fmt::format("`{}`", rule.name.substr(rule.name.starts_with('?') ? 1 : 0));
    EXPECT_NE(page.str().find(rule.trusts.empty() ? name : fmt::format("{} | {} |", name, rule.trusts)),
              std::string::npos)
        << name;
    EXPECT_EQ(std::ranges::count(all_rules(), rule.name, &Rule::name), 1) << name;
  }
}

TEST(Help, TheReferencePageIsCurrent) {
  std::ostringstream page;
  page << std::ifstream("docs/ops.md").rdbuf();
  EXPECT_TRUE(page.str() == reference("")) << "Run scripts/reference.";
}

}  // namespace
}  // namespace reckon
