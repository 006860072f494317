#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "base/failure.h"
#include "math/doubles/formula.h"

namespace reckon {
namespace {

json::value eval(std::string_view expr) {
  try {
    return doubles::math_eval({{"expr", expr}, {"vars", json::object{{"x", -2.5}, {"e", 1}}}}, UINT64_MAX).value();
  } catch (const Failure& failure) {
    return json::value(fault_name(failure.fault()));
  }
}

TEST(MathEval, FollowsItsOwnDialect) {
  const std::vector<std::pair<const char*, json::value>> rows = {{"-2^2", -4},
                                                                 {"2^3^2", 512},
                                                                 {"2^-1", 0.5},
                                                                 {"2*-3 - --1", -7},
                                                                 {"10 - 3 - 2", 5},
                                                                 {"8/2/2", 2},
                                                                 {"5. + 1e1", 15},
                                                                 {"log(2, 8)", 3},
                                                                 {"ln(e)", 1},
                                                                 {"||x| - 3|", 0.5},
                                                                 {"(x < 0) + (x >= 0)*10", 1},
                                                                 {"round(x)", -2},
                                                                 {"trunc(x) + sgn(x)", -3},
                                                                 {"sum(x, 1, 4, x^2) + x", 27.5},
                                                                 {"product(i, 1, 5, i)", 120},
                                                                 {"sum(i, 3, 2, i)", 0},
                                                                 {"piecewise(x > 0, y, x < -9, 1, 7)", 7},
                                                                 {"clamp(x, 0, 1) + relu(x) + sigmoid(0)", 0.5},
                                                                 {"hypot(2, 3, 6)", 7},
                                                                 {"gcd(12, -18, 8) + lcm(4, 6)", 14},
                                                                 {"arccos(1)", 0},
                                                                 {"1/0", "Infinity"},
                                                                 {"ln(0)", "-Infinity"},
                                                                 {"sqrt(x)", "NaN"},
                                                                 {"min(1, 0/0)", "NaN"},
                                                                 {"y + 1", "NaN"},
                                                                 {"y > 1", "bad_input"},
                                                                 {"2x", "bad_input"},
                                                                 {"1 2", "bad_input"},
                                                                 {"log(8)", "bad_input"},
                                                                 {"1 < 2 < 3", "bad_input"},
                                                                 {"sum(i, 1, 1/0, 1/i)", "unable"},
                                                                 {"sum(i, 0, 1/0, (-1)^i)", "unable"}};
  for (const auto& [expr, value] : rows) EXPECT_EQ(to_json(eval(expr)), to_json(value)) << expr;
  EXPECT_EQ(eval(std::string(100'000, '(')), "too_large");
}

TEST(MathEval, SumsSeriesToTenDigits) {
  EXPECT_NEAR(eval("sum(i, 1, 1/0, 1/i^2)").to_number<double>(), std::pow(std::numbers::pi, 2) / 6, 1e-9);
  EXPECT_NEAR(eval("sum(i, 1, 1/0, (-1)^(i + 1)/i)").to_number<double>(), std::numbers::ln2, 1e-9);
  EXPECT_NEAR(eval("sum(i, 0, 1/0, 0.5^i + (i == 200))").to_number<double>(), 3, 1e-14);
  EXPECT_NEAR(eval("sum(i, 0, 1/0, 0.5^i)").to_number<double>(), 2, 1e-14);
}

}  // namespace
}  // namespace reckon
