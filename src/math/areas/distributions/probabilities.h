// pdf, cdf and quantile. That parameters with symbols are in range is a tacit condition of each answer.
#pragma once

#include "math/areas/distributions/distribution.h"
#include "math/language/op.h"

namespace reckon {

struct OfDistribution : Question {
  using Question::Question;
  Expr written = required("distribution", takes::distribution);
  Expr x = required("x", takes::scalar);  // For a quantile, the probability.

  Distribution distribution() const { return {written, scope}; }
};

Candidate find_density(const OfDistribution& q);
Check test_density(const OfDistribution& q, const Candidate& answer);

Candidate find_probability(const OfDistribution& q);
Check test_probability(const OfDistribution& q, const Candidate& answer);

Candidate find_quantile(const OfDistribution& q);
Check test_quantile(const OfDistribution& q, const Candidate& answer);

}  // namespace reckon
