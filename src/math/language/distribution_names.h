// The distributions, which are values and not ops.
#pragma once

#include <string_view>

namespace reckon {

constexpr std::string_view kDistributionNames =
    "normal uniform exponential student_t chi_squared f_distribution gamma_distribution beta_distribution "
    "binomial_distribution poisson geometric hypergeometric negative_binomial lognormal weibull cauchy "
    "discrete_uniform bernoulli_distribution";

}  // namespace reckon
