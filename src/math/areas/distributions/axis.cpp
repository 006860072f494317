#include "math/areas/distributions/axis.h"

#include <cmath>

#include "math/arith/enclose.h"

namespace reckon::chance {
namespace {

constexpr double kFarthestT = 7;       // exp(sinh(t)) is near the largest double.
constexpr double kGridStep = 0.25;     // In t, where half of the probability lies within 0.9 of 0.
constexpr double kGridShift = 0.0379;  // Keeps the grid off the median, where formulas often change.

}  // namespace

std::optional<std::vector<Weighted>> likely_values(const Distribution& d, const GslDistribution& rough, double least,
                                                   size_t most) {
  const double middle = std::ceil(rough.quantile(0.5, false));
  std::vector<Weighted> values;
  for (const int step : {-1, 1}) {
    const double end = to_double(step < 0 ? d.low() : d.high());
    for (double x = step < 0 ? middle - 1 : middle; (end - x) * step >= 0; x += step) {
      const double weight = rough.density(x);
      if (std::isnan(weight) || values.size() == most) return std::nullopt;
      if (weight <= least) break;
      values.push_back({x, weight});
    }
    if (step < 0) std::ranges::reverse(values);
  }
  return values.empty() ? std::nullopt : std::optional(values);
}

Axis::Axis(const Distribution& d, const GslDistribution& rough)
    : rough_(rough), low_(to_double(d.low())), high_(to_double(d.high())) {
  const double first = stretched(rough.quantile(0.25, false));
  const double third = stretched(rough.quantile(0.25, true));
  middle_ = (first + third) / 2;
  spread_ = (third - first) / 2;
  const double start = last_with_weight(-kFarthestT);
  const double end = last_with_weight(kFarthestT);
  grid_.push_back(start);
  for (auto k = static_cast<long>(std::ceil(start / kGridStep)); k * kGridStep + kGridShift < end; ++k)
    grid_.push_back(k * kGridStep + kGridShift);
  grid_.push_back(end);
}

// The support is stretched to the whole line.
double Axis::stretched(double x) const {
  if (std::isinf(low_)) return x;
  return std::log(std::isinf(high_) ? x - low_ : (x - low_) / (high_ - x));
}

Weighted Axis::with_slope(double t) const {
  const double growth = std::sinh(t);
  const double slope = spread_ * std::sqrt(1 + growth * growth);
  if (std::isinf(low_)) return {middle_ + spread_ * std::sinh(growth), slope * std::cosh(growth)};
  const double odds = std::exp(middle_ + spread_ * growth);
  if (std::isinf(high_)) return {low_ + odds, slope * odds};
  const double width = high_ - low_;
  const double x = odds < 1 ? low_ + width * odds / (1 + odds) : high_ - width / (1 + odds);
  return {x, slope * width / (2 + odds + 1 / odds)};
}

Weighted Axis::at(double t) const {
  const auto [x, slope] = with_slope(t);
  const double density = x > low_ && x < high_ ? rough_.density(x) : 0;
  const double weight = density * slope;
  return {x, density > kLeastWeight && weight > kLeastWeight && std::isfinite(weight) ? weight : 0};
}

double Axis::last_with_weight(double far) const {
  constexpr int kHalvings = 14;  // The weight then changes by less than a half across what is left.
  double near = 0;
  for (int round = 0; round < kHalvings; ++round) {
    const double middle = (near + far) / 2;
    (at(middle).weight > 0 ? near : far) = middle;
  }
  return near;
}

}  // namespace reckon::chance
