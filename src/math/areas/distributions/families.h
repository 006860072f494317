// The table of distributions. The density and the distribution function are written separately, so that each can test
// the other.
#pragma once

#include <string_view>

namespace reckon {

// In the formulas u is the point, and v, w and p are the parameters. A list names terms that must have a property.
struct DistributionFamily {
  std::string_view usage;
  bool discrete = false;
  std::string_view positive = {};
  std::string_view nonnegative = {};
  std::string_view whole = {};
  std::string_view low = {};   // Empty for -inf.
  std::string_view high = {};  // Empty for inf.

  std::string_view density;
  std::string_view cumulative;
  std::string_view survival = {};  // 1 - cumulative, where that would lose the digits of a far tail.
  std::string_view quantile = {};  // If it has a closed form. The cumulative formula then rises.

  std::string_view mean = {};
  std::string_view variance = {};
  std::string_view orders_below = {};  // Only the moments of lower orders exist. Empty if all do.
  // The mean of X^u, with rising(a, u) for gamma(a + u)/gamma(a). It is for whole u from 0 up, or for any real u at
  // which the terms of `power_needs` are positive, if there is such a list.
  std::string_view power = {};
  std::string_view power_needs = {};
  // The mean of exp(u*X), where the terms of `generating_needs` are positive at the real part of u.
  std::string_view generating = {};
  std::string_view generating_needs = {};
};

const DistributionFamily* find_family(std::string_view name);

}  // namespace reckon
