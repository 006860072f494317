// The rule for the digits of a linear fit: what it proves, and what it must not.
#include "math/kernel/least_squares.h"
#include "support.h"

namespace reckon {
namespace {

bool proves_nearest(const char* terms, const char* columns, const char* decimals) {
  return is_proved(is_nearest_combination(read(terms).args(), read("y"), read("[x, y]").args(), read(columns).args(),
                                          read(decimals).args()));
}

constexpr const char* kThreePoints = "[[0, 1, 2], [1, 2, 4]]";

TEST(LeastSquaresRule, ProvesOnlyTheRightDigits) {
  EXPECT_TRUE(proves_nearest("[x, 1]", kThreePoints, "N([3/2, 5/6])"));
  EXPECT_TRUE(proves_nearest("[sqrt(2)*x, 1]", kThreePoints, "N([3/sqrt(8), 5/6], 40)"));
  EXPECT_FALSE(proves_nearest("[x, 1]", kThreePoints, "N([5/6, 3/2])"));
  EXPECT_FALSE(proves_nearest("[x, 1]", kThreePoints, "N([3/2, 5/6 + 10^-15])"));
}

TEST(LeastSquaresRule, NeedsOneRealSolution) {
  EXPECT_FALSE(proves_nearest("[x, 2*x]", kThreePoints, "N([1, 1/2])"));
  EXPECT_FALSE(proves_nearest("[1/x]", kThreePoints, "N([16/5])"));
  EXPECT_FALSE(proves_nearest("[1 + i*x]", "[[-2, 2], [-3, -3]]", "N([1])"));
  EXPECT_FALSE(proves_nearest("[x*z]", kThreePoints, "N([2])"));
}

TEST(LeastSquaresRule, RefusesWrongShapes) {
  EXPECT_FALSE(proves_nearest("[x, 1]", kThreePoints, "N([3/2])"));
  EXPECT_FALSE(proves_nearest("[x, 1]", kThreePoints, "[3/2, x]"));
  EXPECT_FALSE(proves_nearest("[x, 1]", "[[0, 1, 2], [1, 2, 4, 9]]", "N([3/2, 5/6])"));
  EXPECT_FALSE(proves_nearest("[x]", "[[0, 1, 2]]", "N([2])"));
  EXPECT_FALSE(proves_nearest("[x]", "[[], []]", "N([2])"));
  EXPECT_FALSE(proves_nearest("[]", kThreePoints, "[]"));
}

}  // namespace
}  // namespace reckon
