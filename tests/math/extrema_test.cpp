#include "support.h"

namespace reckon {
namespace {

// The least value is built in at one place, and a rival comes within a hair of it at another.
TEST(Extrema, AreFoundBesideANearRivalAtAnyScale) {
  start_request();
  const int count = rounds(20);
  int answered = 0;
  for (int round = 0; round < count; ++round) {
    Random random(round);
    const Expr x = Expr::symbol("x");
    const Expr place = random.between(-9, 9) * pow(10, random.between(-20, 20));
    const Expr rival = place + random.between(1, 9) * pow(10, random.between(-3, 3));
    const Expr least = random.between(-5, 5);
    const Expr well = pow(x - place, 2) * (pow(x - rival, 2) + pow(10, -random.between(1, 40)));
    const Expr f = least + pow(10, random.between(-30, 30)) * well;
    const std::string question = fmt::format("minimize({}, x)", to_text(f));
    const std::string expected = to_text(list({least, equation(x, place)}));
    const std::string result = outcome(ask(question));
    answered += result == expected ? 1 : 0;
    EXPECT_TRUE(result == expected || result == "!unable") << question << " gave " << result;
  }
  EXPECT_GT(answered, count / 2);
}

}  // namespace
}  // namespace reckon
