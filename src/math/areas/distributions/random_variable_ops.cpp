#include "math/areas/distributions/ops.h"
#include "math/areas/distributions/random_values.h"

namespace reckon {
namespace {

using OfEvent = chance::AboutVariables<true>;
using OfRandomValue = chance::AboutVariables<false>;

Candidate find_probability_of_event(const OfEvent& q) {
  if (!is_condition(q.problem().body))
    fail(Fault::bad_input,
         "probability takes a condition, as in probability(X = 2, X ~ poisson(3)). For a mean, use expectation.");
  return chance::find_mean_of(q.problem(), q);
}

}  // namespace

std::vector<Op> random_variable_ops() {
  const auto test = [](const auto& q, const Candidate& answer) { return chance::test_mean_of(q.problem(), q, answer); };
  return {
      declare<OfEvent>({
          .name = "probability",
          .doc = "The probability of a condition on independent random variables, each written as X ~ distribution. "
                 "given=... makes it conditional. A die is discrete_uniform(1, 6). See pdf for the distributions.",
          .examples = {{"probability(X > 2, X ~ exponential(1))", "exp(-2)"},
                       {"probability(X + Y = 7, X ~ discrete_uniform(1, 6), Y ~ discrete_uniform(1, 6))", "1/6"},
                       {"probability(X > 3, X ~ geometric(1/2), given=X > 1)", "1/4"}},
          .keywords = "chance event prob nprobability dice coin conditional bayes ; random variable independent odds",
          .methods = {find_probability_of_event},
          .test = test,
      }),
      declare<OfRandomValue>({
          .name = "expectation",
          .doc = "The mean of a formula in independent random variables, each written as X ~ distribution. given=... "
                 "makes it conditional. It is inf or undefined where the mean is. See pdf for the distributions.",
          .examples = {{"expectation(X^2, X ~ poisson(3))", "12"},
                       {"expectation(exp(t*X), X ~ normal(0, 1))", "exp(t^2/2)"}},
          .keywords = "expected moment mgf skewness kurtosis nexpectation entropy ; value random variable generating "
                      "characteristic",
          .methods = {[](const OfRandomValue& q) { return chance::find_mean_of(q.problem(), q); }},
          .test = test,
      }),
  };
}

}  // namespace reckon
