#include "support.h"

namespace reckon {
namespace {

std::string notes_of(std::string_view expr, std::string_view assume = "") {
  return join(strings_of(array_at(ask(expr, assume), "notes")), " ");
}

TEST(Solutions, NameTheNumbersThatWereSought) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"solve(exp(x) = -2, x)", "Only real solutions were sought. For complex ones"},
      {"solve(exp(x) = 2, x)", "real numbers"},
      {"solve(x^2 = 4, x)", "complex numbers"},
      {"solve(x^2 = -4, x, domain=\"real\")", "real numbers"},
      {"solve(x^2 < 4, x)", "real numbers"},
      {"solve(x^2 < 4, x, domain=\"integer\")", "whole numbers"},
      {"solve([totient(n) = 4, 1 < n < 19], n, domain=\"integer\")", "whole numbers"},
      {"solve(x = x, x)", "every real value"},
      {"solve([x^2 = 2, x > 0, y^2 = -x], [x, y])", "real x, complex y"}};
  for (const auto& [expr, words] : cases) EXPECT_NE(notes_of(expr).find(words), std::string::npos) << expr;
}

TEST(Oscillations, SayWhatToAssumeOnlyWhereThatIsOpen) {
  EXPECT_EQ(notes_of("dsolve(y'' + c*y' + k*y = 0, y(t))"), "For sines and cosines, assume c^2 - 4*k < 0.");
  EXPECT_EQ(notes_of("dsolve(y'' + c*y' + k*y = 0, y(t))", "c^2 > 4*k"), "");
}

TEST(Extrema, ShowTheRealRootToWrite) {
  const json::object reply = ask("maximize((x^2 - 1)^(2/5), x, -2, 2)");
  EXPECT_NE(string_at(object_at(reply, "error"), "message").find("real_root(x^2 - 1, 5)^2"), std::string::npos);
}

TEST(Extrema, UnderACongruenceAreTheBestOfItsMembers) {
  constexpr long kRounds = 12;
  constexpr long kLast = 60;
  Random random(1);
  for (long round = 0; round < kRounds; ++round) {
    const long a = random.between(1, kLast);
    const long b = random.between(1, kLast);
    const long modulus = random.between(2, 11);
    const long residue = random.between(0, modulus - 1);
    const auto f = [&](long n) { return n * (n - a) * (b - n); };
    long best = f(residue);
    for (long n = residue; n <= kLast; n += modulus) best = std::max(best, f(n));
    const std::string expr = fmt::format("maximize(n*(n - {})*({} - n), n, 0, {})", a, b, kLast);
    const std::string found = outcome(ask(expr, fmt::format("n integer, mod(n, {}) = {}", modulus, residue)));
    EXPECT_TRUE(found.starts_with(fmt::format("[{}, ", best))) << expr << " gives " << found;
  }
}

}  // namespace
}  // namespace reckon
