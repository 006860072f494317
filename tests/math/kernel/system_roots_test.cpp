// Krawczyk's test: true uses, and certificates that must fail.
#include "math/kernel/system_roots.h"
#include "support.h"

namespace reckon {
namespace {

constexpr std::string_view kRootOfTwo = "1414213562373095/10^15";

// The unknowns are x and y, each shown to four digits.
bool encloses_common_zero(std::string_view gaps, std::string_view shown, const std::string& certificate,
                          std::string_view conditions = "[]") {
  const Exprs decimals = mapped(read(shown).args(), [](const Expr& value) {
    const auto [number, unit] = split_coefficient(value);
    const Expr decimal = Expr::decimal(number, Rational(1, 1'000'000), 4);
    return unit == 1 || value == 0 ? decimal : Expr::raw(Kind::mul, {decimal, unit});
  });
  return is_proved(
      has_common_zero_with_digits(read(gaps).args(), read("[x, y]").args(), decimals, read(conditions).args()),
      {"", read(certificate).args()});
}

std::string box_at_root_of_two(std::string_view reach) {
  return fmt::format("[[{}, 1], [0, 0], {}]", kRootOfTwo, reach);
}

TEST(SystemRoots, NeedABoxThatNewtonsMethodKeeps) {
  const std::string_view gaps = "[x^2 - 2*y, x^2 + y^2 - 3]";
  const std::string_view shown = "[1414/1000, 1]";
  EXPECT_TRUE(encloses_common_zero(gaps, shown, box_at_root_of_two("10^-9")));
  EXPECT_FALSE(encloses_common_zero(gaps, shown, box_at_root_of_two("10^-20"))) << "the zero is outside";
  EXPECT_FALSE(encloses_common_zero(gaps, shown, box_at_root_of_two("1/100"))) << "the digits are not fixed";
  EXPECT_FALSE(encloses_common_zero(gaps, "[1415/1000, 1]", box_at_root_of_two("10^-9")));
  EXPECT_FALSE(encloses_common_zero(gaps, "[1414/1000, 0]", box_at_root_of_two("10^-9")));
  EXPECT_FALSE(encloses_common_zero("[x^2 - 2]", shown, box_at_root_of_two("10^-9")));
  EXPECT_TRUE(encloses_common_zero(gaps, shown, box_at_root_of_two("10^-9"), "[x > y]"));
  EXPECT_FALSE(encloses_common_zero(gaps, shown, box_at_root_of_two("10^-9"), "[x < y]"));
  EXPECT_FALSE(encloses_common_zero(gaps, shown, box_at_root_of_two("10^-9"), "[y != 1]"));
}

TEST(SystemRoots, AreNotNearMissesOrJumps) {
  const std::string at_one = "[[1, 1], [0, 0], 10^-9]";
  EXPECT_TRUE(encloses_common_zero("[x - 1, y - x]", "[1, 1]", at_one));
  EXPECT_FALSE(encloses_common_zero("[(x - 1)^2 + 10^-40, y - x]", "[1, 1]", at_one));
  EXPECT_FALSE(encloses_common_zero("[x - 1 + (floor(x) - 1/2)/10^12, y - x]", "[1, 1]", at_one));
  EXPECT_FALSE(encloses_common_zero("[x - 1 + i/10^12, y - x]", "[1, 1]", at_one)) << "the zero is not real";
  EXPECT_FALSE(encloses_common_zero("[x - y, 2*x - 2*y + 10^-40]", "[1, 1]", at_one));
  EXPECT_FALSE(encloses_common_zero("[x - a, y - x]", "[1, 1]", at_one));
}

TEST(SystemRoots, MayBeComplexOrZero) {
  const std::string at_i = "[[0, 0], [1, 0], 10^-9]";
  EXPECT_TRUE(encloses_common_zero("[x^2 + 1, y]", "[i, 0]", at_i));
  EXPECT_FALSE(encloses_common_zero("[x^2 + 1, y]", "[-i, 0]", at_i));
  EXPECT_FALSE(encloses_common_zero("[x^2 + 1, y]", "[i, 0]", at_i, "[x < inf]"));
  EXPECT_FALSE(encloses_common_zero("[x^2 + 1, y + abs(x + 1) - 1 - x]", "[i, 0]", at_i));
  EXPECT_FALSE(encloses_common_zero("[x - 1, y - 10^-5]", "[1, 0]", "[[1, 10^-5], [0, 0], 10^-9]"));
}

TEST(SystemRoots, TrustNoShapeOfCertificate) {
  for (const char* certificate :
       {"[]", "[[1, 1], [0, 0]]", "[[1], [0, 0], 10^-9]", "[[1, 1], [0], 10^-9]", "[1, 0, 10^-9]",
        "[[1, a], [0, 0], 10^-9]", "[[1, 1], [0, 0], 0]", "[[1, 1], [0, 0], -10^-9]", "[[1, 1], [0, 0], a]"})
    EXPECT_FALSE(encloses_common_zero("[x - 1, y - x]", "[1, 1]", certificate)) << certificate;
}

}  // namespace
}  // namespace reckon
