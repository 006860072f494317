#include "math/areas/distributions/ops.h"
#include "math/areas/distributions/probabilities.h"

namespace reckon {
namespace {

// Where the formula of the distribution function rises on the whole line, one point has the probability.
std::optional<Statement> inverts_distribution_function(const OfDistribution& q, const Candidate& answer) {
  const Distribution d = q.distribution();
  if (!answer.has_value() || !is_scalar(answer.value) || answer.value.has_infinity() || !d.closed_quantile(q.x))
    return std::nullopt;
  Exprs parts = d.requirements();
  parts.insert(parts.end(),
               {relation(">=", q.x, 0), relation("<=", q.x, 1), equation(d.cumulative_inside(answer.value), q.x)});
  return Statement{call("and", parts), "the distribution function there is the probability"};
}

}  // namespace

std::vector<Op> distribution_ops() {
  return {
      declare<OfDistribution>({
          .name = "pdf",
          .doc = "The density, or the probability of a whole number. The distributions are normal(mu, sigma), "
                 "uniform(a, b), exponential(rate), student_t(df), chi_squared(df), f_distribution(d1, d2), "
                 "gamma_distribution(shape, scale), beta_distribution(a, b), binomial_distribution(n, p), "
                 "poisson(mean) and geometric(p), which counts trials from 1.",
          .examples = {{"pdf(binomial_distribution(10, 1/2), 5)", "63/256"}},
          .keywords = "pmf density distribution gaussian probability poisson ; mass chi square",
          .methods = {find_density},
          .test = test_density,
      }),
      declare<OfDistribution>({
          .name = "cdf",
          .doc = "The probability of a value at most x. See pdf for the distributions.",
          .examples = {{"cdf(exponential(2), 1)", "1 - exp(-2)"}, {"N(cdf(normal(0, 1), 1.96), 6)", "0.975002"}},
          .keywords = "cumulative tail probability distribution normcdf pnorm ; p value normal z score binomial "
                      "poisson student t chi square",
          .methods = {find_probability},
          .test = test_probability,
      }),
      declare<OfDistribution>({
          .name = "quantile",
          .doc = "The least value at which the cdf reaches the probability x. See pdf for the distributions.",
          .examples = {{"quantile(normal(0, 1), 0.95)", "1.64485362695147"}},
          .keywords = "percentile ppf qnorm invnorm critical ; inverse normal distribution z t",
          .methods = {find_quantile},
          .statement = inverts_distribution_function,
          .test = test_quantile,
      }),
  };
}

}  // namespace reckon
