// GSL's probability distributions, in doubles. They share nothing with our formulas, and so serve as a second route
// and as a first guess. Nothing here is an enclosure.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace reckon {

struct GslFamily;

class GslDistribution {
 public:
  // By our name and parameters, which must be in range. Nothing if they are too large for GSL.
  static std::optional<GslDistribution> named(std::string_view name, std::vector<double> parameters);

  // These give NaN where GSL fails. For a discrete distribution, x is whole.
  double density(double x) const;
  double below(double x) const;  // The probability of x or less.
  double above(double x) const;

  // The least x at which below(x) reaches the tail, or with `is_upper` at which above(x) has fallen to it.
  double quantile(double tail, bool is_upper) const;
  double likely_error(double value) const;  // Relative, of a density or a tail of this size.

  std::vector<double> draws(size_t count, unsigned long seed) const;  // None if they would be slow, or overflow.

 private:
  GslDistribution(const GslFamily& family, std::vector<double> parameters)
      : family_(&family), parameters_(std::move(parameters)) {}

  const GslFamily* family_;
  std::vector<double> parameters_;
};

}  // namespace reckon
