#include "math/areas/distributions/ops.h"
#include "math/areas/distributions/probabilities.h"

namespace reckon {
namespace {

struct OfDistribution : Question {
  using Question::Question;
  Expr written = required("distribution", takes::distribution);
  Expr x = required("x", takes::any, {.takes_solutions = true});

  Distribution distribution() const { return {written, scope}; }
};

}  // namespace

std::vector<Op> distribution_ops() {
  return {
      declare<OfDistribution>({
          .name = "pdf",
          .doc = "The density, or the probability of a whole number, at x or at each of a list. The distributions are "
                 "normal(mu, sigma), uniform(a, b), exponential(rate), student_t(df) or t, chi_squared(df) or chi2, "
                 "f_distribution(d1, d2) or f, gamma_distribution(shape, scale) or gamma, beta_distribution(a, b) or "
                 "beta, lognormal(mu, sigma) of its logarithm, weibull(shape, scale), cauchy(x0, scale), "
                 "binomial_distribution(n, p) or binomial, bernoulli_distribution(p), poisson(mean), "
                 "discrete_uniform(a, b) with both ends, hypergeometric(population, successes, draws), geometric(p), "
                 "which counts trials from 1, and negative_binomial(r, p), which counts failures from 0.",
          .examples = {{"pdf(binomial_distribution(10, 1/2), 5)", "63/256"}},
          .keywords = "pmf density distribution gaussian probability poisson hypergeometric weibull lognormal cauchy "
                      "dnorm dbinom ; mass chi square negative",
          .methods = {[](const OfDistribution& q) { return find_density(q.distribution(), q.x, q.scope); }},
          .test = [](const OfDistribution& q,
                     const Candidate& answer) { return test_density(q.distribution(), q.x, answer, q.scope); },
      }),
      declare<OfDistribution>({
          .name = "cdf",
          .doc = "The probability of a value at most x. 1 - cdf keeps all the digits of a far tail. See pdf for the "
                 "distributions.",
          .examples = {{"cdf(exponential(2), 1)", "1 - exp(-2)"}, {"N(cdf(normal(0, 1), 1.96), 6)", "0.975002"}},
          .keywords = "cumulative tail probability distribution normcdf pnorm pbinom survival sf ; p value normal z "
                      "score binomial poisson student t chi square",
          .methods = {[](const OfDistribution& q) { return find_probability(q.distribution(), q.x, q.scope); }},
          .test = [](const OfDistribution& q,
                     const Candidate& answer) { return test_probability(q.distribution(), q.x, answer, q.scope); },
      }),
  };
}

}  // namespace reckon
