// The curves of ndsolve without `at`, against closed forms.
#include "math/areas/numerical/sampled_solution.h"

#include <cmath>
#include "support.h"

namespace reckon {
namespace {

SampledSolution samples_from(std::string_view call, double lower, double upper) {
  const Expr value = read(call);
  EXPECT_TRUE(is_numerical_solution(value));
  return sample_solution(value, read("t"), lower, upper);
}

void expect_samples_on(const SampledSolution& sampled, size_t function, double (*truth)(double)) {
  ASSERT_EQ(sampled.functions.at(function).values.size(), sampled.places.size());
  EXPECT_TRUE(std::ranges::is_sorted(sampled.places));
  for (size_t k = 0; k < sampled.places.size(); ++k)
    ASSERT_NEAR(sampled.functions[function].values[k], truth(sampled.places[k]), 1e-8) << sampled.places[k];
}

TEST(SampledSolutions, CoverBothSidesOfTheStart) {
  const SampledSolution sampled = samples_from("ndsolve([u'' = -u, u(0) = 0, u'(0) = 1], [u(t), u'(t)])", -3, 7);
  EXPECT_EQ(sampled.places.front(), -3);
  EXPECT_EQ(sampled.places.back(), 7);
  EXPECT_EQ(sampled.functions.at(1).label, "u'(t)");
  EXPECT_TRUE(sampled.remarks.empty());
  expect_samples_on(sampled, 0, [](double t) { return std::sin(t); });
  expect_samples_on(sampled, 1, [](double t) { return std::cos(t); });
}

TEST(SampledSolutions, AreDenseInALayer) {
  const SampledSolution sampled = samples_from("ndsolve([u'' + 10^5*u' = 0, u(0) = 1, u(1) = 0], u(t))", 0, 1);
  EXPECT_LT(sampled.places.at(1), 1e-4);
  expect_samples_on(sampled, 0, [](double t) { return std::exp(-1e5 * t); });
}

TEST(SampledSolutions, EndBeforeABlowUp) {
  const SampledSolution sampled = samples_from("ndsolve([u' = u^2, u(0) = 1], u(t))", 0, 2);
  EXPECT_NEAR(sampled.places.back(), 1, 0.01);
  EXPECT_EQ(sampled.remarks.at(0), "The solution blows up at t = 1, where u goes to inf.");
  expect_samples_on(sampled, 0, [](double t) { return 1 / (1 - t); });
  EXPECT_THROW(samples_from("ndsolve([u' = u^2, u(0) = 1], u(t))", 2, 3), Failure);
  EXPECT_THROW(samples_from("ndsolve([u' = u, u(0) = 1], u(x))", 0, 1), Failure);
}

}  // namespace
}  // namespace reckon
