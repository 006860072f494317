// Each row of help/queries.txt gives how the help for a query starts. Each row of help/names.txt gives how the advice
// starts in the error for a call of a name that is not known.
#include "worker/help.h"
#include "math/language/help_search.h"
#include "math/language/suggestions.h"
#include "rows.h"
#include "support.h"

namespace reckon {
namespace {

std::string advice_on(const std::string& name, size_t arguments) {
  try {
    refuse_unknown_name(name, arguments, catalog());
  } catch (const Failure& failure) {
    return around(failure.what(), "is not an op or a function. ").second;
  }
}

TEST(Help, AnswersQueriesAsListed) {
  const std::vector<Row> rows = rows_of("help", "queries");
  EXPECT_FALSE(rows.empty());
  for (const Row& row : rows) EXPECT_EQ(help(row.input).substr(0, row.expected.size()), row.expected) << row.line;
}

TEST(Help, AdvisesOnUnknownNamesAsListed) {
  const std::vector<Row> rows = rows_of("help", "names");
  EXPECT_FALSE(rows.empty());
  for (const Row& row : rows)
    EXPECT_EQ(advice_on(row.input, 1).substr(0, row.expected.size()), row.expected) << row.line;
}

TEST(Help, FindsEachOpByItsName) {
  for (const Op& op : catalog().ops()) EXPECT_EQ(search_by_meaning(op.name, catalog()).best.at(0).op, &op) << op.name;
}

TEST(Help, OffersAProductOnlyForOneArgument) { EXPECT_EQ(advice_on("omega", 2).find("product"), std::string::npos); }

TEST(Help, IsBriefWhereNothingMatches) { EXPECT_EQ(help("wavelet transform").find('\n'), std::string::npos); }

}  // namespace
}  // namespace reckon
