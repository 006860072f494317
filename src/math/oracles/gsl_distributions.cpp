#include "math/oracles/gsl_distributions.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_randist.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <memory>
#include <tuple>

namespace reckon {

struct GslFamily {
  using Parameters = const std::vector<double>&;
  std::string_view name;
  double (*density)(double x, Parameters);
  double (*below)(double x, Parameters);
  double (*above)(double x, Parameters);
  double (*draw)(const gsl_rng*, Parameters);
  double least = -HUGE_VAL;  // GSL is asked only from here on.
  bool counts = false;       // Its points are unsigned ints.
};

namespace {

using GslParameters = GslFamily::Parameters;

constexpr double kLargestGslCount = 1e9;       // It fits an unsigned int.
constexpr double kMostDrawsFromUrn = 1e5;      // GSL's tails take a step for each.
constexpr double kMostSimulatedFromUrn = 2e3;  // So does each simulated value.

// `Convert` gives GSL's parameters from ours, and `Shift` the one of ours that moves the distribution, if GSL has none.
template <auto Density, auto Below, auto Above, auto Draw, auto Convert, bool Shift = false>
constexpr GslFamily gsl_family(std::string_view name, double least = -HUGE_VAL, bool counts = false) {
  constexpr auto at = []<auto Function>(double x, GslParameters a) {
    return std::apply([&](auto... own) { return Function(Shift ? x - a[0] : x, own...); }, Convert(a));
  };
  using At = decltype(at);
  return {name,
          [](double x, GslParameters a) { return At().template operator()<Density>(x, a); },
          [](double x, GslParameters a) { return At().template operator()<Below>(x, a); },
          [](double x, GslParameters a) { return At().template operator()<Above>(x, a); },
          [](const gsl_rng* source, GslParameters a) {
            return (Shift ? a[0] : 0) + std::apply([source](auto... own) { return Draw(source, own...); }, Convert(a));
          },
          least,
          counts};
}

auto the_first(GslParameters a) { return std::tuple(a[0]); }
auto the_second(GslParameters a) { return std::tuple(a[1]); }
auto both_in_order(GslParameters a) { return std::tuple(a[0], a[1]); }
auto both_swapped(GslParameters a) { return std::tuple(a[1], a[0]); }
auto mean_from_rate(GslParameters a) { return std::tuple(1 / a[0]); }
auto single_trial(GslParameters a) { return std::tuple(a[0], 1U); }
auto urn_contents(GslParameters a) { return std::tuple(a[1], a[0] - a[1], a[2]); }

// GSL has no discrete uniform distribution. It is the whole part of a flat one.
auto flat_over_whole_numbers(GslParameters a) { return std::tuple(a[0], a[1] + 1); }
double whole_part_at_most(double x, double low, double high) { return gsl_cdf_flat_P(x + 1, low, high); }
double whole_part_above(double x, double low, double high) { return gsl_cdf_flat_Q(x + 1, low, high); }
double draw_whole_part(const gsl_rng* source, double low, double high) {
  return std::floor(gsl_ran_flat(source, low, high));
}

#define RECKON_GSL(name) gsl_ran_##name##_pdf, gsl_cdf_##name##_P, gsl_cdf_##name##_Q, gsl_ran_##name
constexpr std::array kGslFamilies = {
    gsl_family<RECKON_GSL(gaussian), the_second, true>("normal"),
    gsl_family<RECKON_GSL(cauchy), the_second, true>("cauchy"),
    gsl_family<RECKON_GSL(flat), both_in_order>("uniform"),
    gsl_family<RECKON_GSL(tdist), the_first>("student_t"),
    gsl_family<RECKON_GSL(exponential), mean_from_rate>("exponential", 0),
    gsl_family<RECKON_GSL(chisq), the_first>("chi_squared", 0),
    gsl_family<RECKON_GSL(fdist), both_in_order>("f_distribution", 0),
    gsl_family<RECKON_GSL(gamma), both_in_order>("gamma_distribution", 0),
    gsl_family<RECKON_GSL(beta), both_in_order>("beta_distribution", 0),
    gsl_family<RECKON_GSL(lognormal), both_in_order>("lognormal", 0),
    gsl_family<RECKON_GSL(weibull), both_swapped>("weibull", 0),
    gsl_family<RECKON_GSL(binomial), both_swapped>("binomial_distribution", 0, true),
    gsl_family<RECKON_GSL(binomial), single_trial>("bernoulli_distribution", 0, true),
    gsl_family<RECKON_GSL(poisson), the_first>("poisson", 0, true),
    gsl_family<RECKON_GSL(geometric), the_first>("geometric", 1, true),
    gsl_family<RECKON_GSL(negative_binomial), both_swapped>("negative_binomial", 0, true),
    gsl_family<RECKON_GSL(hypergeometric), urn_contents>("hypergeometric", 0, true),
    gsl_family<gsl_ran_flat_pdf, whole_part_at_most, whole_part_above, draw_whole_part, flat_over_whole_numbers>(
        "discrete_uniform"),
};
#undef RECKON_GSL

double gsl_point(const GslFamily& family, double x) {
  return family.counts ? std::min(std::floor(x), 2 * kLargestGslCount) : x;
}

// Doubles of one sign are in the order of their bits, so 64 halvings single one out.
double double_of_rank(std::int64_t rank) { return std::copysign(std::bit_cast<double>(std::abs(rank)), rank); }

}  // namespace

std::optional<GslDistribution> GslDistribution::named(std::string_view name, std::vector<double> parameters) {
  const auto* family = std::ranges::find(kGslFamilies, name, &GslFamily::name);
  const auto fits = [](double parameter) { return std::abs(parameter) <= kLargestGslCount; };
  if (family == kGslFamilies.end() || !std::ranges::all_of(parameters, fits) ||
      (name == "hypergeometric" && parameters[2] > kMostDrawsFromUrn))
    return std::nullopt;
  gsl_set_error_handler_off();  // The usual one aborts.
  return GslDistribution(*family, std::move(parameters));
}

double GslDistribution::density(double x) const {
  return x < family_->least ? 0 : family_->density(gsl_point(*family_, x), parameters_);
}

double GslDistribution::below(double x) const {
  return x < family_->least ? 0 : family_->below(gsl_point(*family_, x), parameters_);
}

double GslDistribution::above(double x) const {
  return x < family_->least ? 1 : family_->above(gsl_point(*family_, x), parameters_);
}

// GSL's own inverses are missing for the discrete distributions, and some of the others may not end.
double GslDistribution::quantile(double tail, bool is_upper) const {
  constexpr double kFarthest = 1e150;  // Its square is finite.
  auto high = std::bit_cast<std::int64_t>(kFarthest);
  std::int64_t low = -high;
  while (low + 1 < high) {
    const std::int64_t middle = low / 2 + high / 2 + (low % 2 + high % 2) / 2;
    const double x = double_of_rank(middle);
    ((is_upper ? above(x) > tail : below(x) < tail) ? low : high) = middle;
  }
  return double_of_rank(high);
}

// GSL works with logarithms, whose size grows with the parameters and in the tails.
double GslDistribution::likely_error(double value) const {
  constexpr double kErrorOfSmallCase = 2e-13;
  constexpr double kLargestOfSmallCase = 10;
  double size = std::max(kLargestOfSmallCase, value == 0 ? 0 : std::abs(std::log(std::abs(value))));
  for (const double parameter : parameters_) size = std::max(size, std::abs(parameter));
  return kErrorOfSmallCase * size / kLargestOfSmallCase;
}

std::vector<double> GslDistribution::draws(size_t count, unsigned long seed) const {
  if (family_->name == "hypergeometric" && parameters_[2] > kMostSimulatedFromUrn) return {};
  if (family_->counts && above(2 * kLargestGslCount) > 0) return {};
  const std::unique_ptr<gsl_rng, decltype(&gsl_rng_free)> source(gsl_rng_alloc(gsl_rng_mt19937), gsl_rng_free);
  gsl_rng_set(source.get(), seed);
  std::vector<double> values(count);
  for (double& value : values) value = family_->draw(source.get(), parameters_);
  return values;
}

}  // namespace reckon
