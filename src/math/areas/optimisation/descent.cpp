#include "math/areas/optimisation/descent.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include "math/areas/claims/cuts.h"
#include "math/term/derivative.h"
#include "math/term/effort.h"

namespace reckon {
namespace {

// Lengths are relative to the size of the place, or to 1 near the origin.
constexpr double kFarAway = 1e13;       // Beyond it, doubles cannot show that constraints of size 1 hold.
constexpr double kSettledStep = 1e-11;  // Newton's method then has all the digits of a double.
constexpr double kSettledBreach = 1e-10;
constexpr double kAllowedBreach = 1e-7;  // Of a descent that ends before it has settled.
constexpr double kGrossBreach = 1e-3;    // More than moving a good point onto its bounds can cause.
constexpr double kTightMargin = 1e-6;
constexpr double kLongestStep = 2;
constexpr double kFirstStiffness = 30;  // Of the penalties, beside the cost's own slope.
constexpr double kStiffening = 8;       // Whenever the breach fails to shrink by as much.
constexpr double kGreatestStiffness = 1e11;
constexpr double kLeastDamping = 1e-14;  // Beside the curvature. Less is lost in rounding.
constexpr int kMostUpdates = 25;         // Of the multipliers.
constexpr int kMostNewtonSteps = 80;
constexpr long kProductsPerStep = 1000;

double size_of(double coordinate) { return std::max(std::abs(coordinate), 1.0); }

bool is_far(const Doubles& place) {
  return std::ranges::any_of(place, [](double x) { return std::abs(x) > kFarAway; });
}

// By Cholesky's method, on the lower triangle. Nothing unless the damped matrix is positive definite.
std::optional<Doubles> solved_with_damping(Doubles m, Doubles right, double damping) {
  const size_t n = right.size();
  spend_steps(static_cast<long>(n * n * n) / kProductsPerStep);
  for (size_t i = 0; i < n; ++i) {
    m[i * n + i] += damping;
    for (size_t j = 0; j <= i; ++j) {
      const double rest = m[i * n + j] - std::inner_product(&m[i * n], &m[i * n + j], &m[j * n], 0.0);
      if (j == i && !(rest > 0)) return std::nullopt;
      m[i * n + j] = j == i ? std::sqrt(rest) : rest / m[j * n + j];
    }
    right[i] = (right[i] - std::inner_product(&m[i * n], &m[i * n + i], right.data(), 0.0)) / m[i * n + i];
  }
  for (size_t i = n; i-- > 0;) {
    for (size_t j = i + 1; j < n; ++j) right[i] -= m[j * n + i] * right[j];
    right[i] /= m[i * n + i];
  }
  return right;
}

double longest_of(const Doubles& values) {
  double longest = 0;
  for (const double value : values) longest = std::isnan(value) ? HUGE_VAL : std::max(longest, std::abs(value));
  return longest;
}

}  // namespace

Expr by_absolute_values(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    if (!part.is_among("min max")) return part;
    Expr best = part[0];
    for (size_t k = 1; k < part.size(); ++k)
      best = (best + part[k] + (part.is_call("max") ? 1 : -1) * abs(best - part[k])) / 2;
    return best;
  });
}

Descent::Descent(const Expr& cost, const Exprs& variables, Exprs relations)
    : relations_(std::move(relations)), terms_(with_derivatives(cost, variables), variables) {}

Exprs Descent::with_derivatives(const Expr& cost, const Exprs& variables) {
  Exprs all = {by_absolute_values(cost)};
  for (const Expr& c : relations_) all.push_back(by_absolute_values(margin_of(c)));
  slopes_.resize(all.size());
  for (size_t k = 0; k < slopes_.size(); ++k) {
    for (size_t i = 0; i < variables.size(); ++i) {
      if (!contains(all[k], variables[i])) continue;
      const Expr slope = derivative(all[k], variables[i]);
      slopes_[k].first.emplace_back(i, all.size());
      all.push_back(slope);
      for (size_t j = 0; j <= i; ++j) {
        if (!contains(slope, variables[j])) continue;
        slopes_[k].second.emplace_back(i, j, all.size());
        all.push_back(derivative(slope, variables[j]));
      }
    }
  }
  return all;
}

std::pair<double, double> Descent::breach_and_cost(const Doubles& place) {
  const Doubles& values = terms_.at(place, slopes_.size());
  double total = 0;
  for (size_t k = 0; k < relations_.size(); ++k) {
    if (relations_[k].is_call("=") || !(values[k + 1] >= 0)) total += std::abs(values[k + 1]);
  }
  return std::isfinite(total + values[0]) ? std::pair(total, values[0]) : std::pair(HUGE_VAL, HUGE_VAL);
}

// The multiplier that the relation would get at this margin.
double Descent::pull_of(size_t relation, double margin) const {
  const double pull = multipliers_[relation] - penalties_[relation] * margin;
  return relations_[relation].is_call("=") ? pull : std::max(pull, 0.0);
}

double Descent::merit(const Doubles& place) {
  const Doubles& values = terms_.at(place, slopes_.size());
  double total = values[0];
  for (size_t k = 0; k < relations_.size(); ++k) {
    const double margin = values[k + 1];
    const double held = multipliers_[k];
    total +=
        pull_of(k, margin) == 0 ? -held * held / (2 * penalties_[k]) : margin * (penalties_[k] * margin / 2 - held);
  }
  return std::isfinite(total) ? total : HUGE_VAL;
}

// Sets the penalties, so that they weigh alike whatever the units.
void Descent::weigh(const Doubles& place, double stiffness) {
  const Doubles& values = terms_.at(place);
  const auto span_of = [&](const Slopes& slopes) {
    double span = 0;
    for (const auto& [i, at] : slopes.first) span += std::abs(values[at]) * size_of(place[i]);
    // The slope of the cost vanishes at an inner optimum, so its curvature counts too.
    if (span > 0 && std::isfinite(span) && &slopes != slopes_.data()) return span;
    for (const auto& [i, j, at] : slopes.second) span += std::abs(values[at]) * size_of(place[i]) * size_of(place[j]);
    return span > 0 && std::isfinite(span) ? span : 1;
  };
  const double of_cost = span_of(slopes_[0]);
  for (size_t k = 0; k < relations_.size(); ++k) {
    spans_[k] = span_of(slopes_[k + 1]);
    penalties_[k] = stiffness * of_cost / (spans_[k] * spans_[k]);
  }
}

// In relative lengths. It is damped until it leads downhill and is not too long.
std::optional<Doubles> Descent::newton_step(const Doubles& place) {
  const size_t n = place.size();
  const Doubles& values = terms_.at(place);
  Doubles unit(n);
  for (size_t i = 0; i < n; ++i) unit[i] = pinned_[i] ? 0 : size_of(place[i]);
  Doubles downhill(n);
  Doubles curvature(n * n);
  const auto scaled = [&](size_t at, double by) { return by == 0 ? 0 : values[at] * by; };
  for (size_t k = 0; k < slopes_.size(); ++k) {
    const double weight = k == 0 ? 1 : -pull_of(k - 1, values[k]);
    if (weight == 0 && !relations_[k - 1].is_call("=")) continue;
    for (const auto& [i, j, at] : slopes_[k].second) curvature[i * n + j] += scaled(at, weight * unit[i] * unit[j]);
    for (const auto& [i, at] : slopes_[k].first) {
      downhill[i] -= scaled(at, weight * unit[i]);
      for (const auto& [j, other] : slopes_[k].first) {
        if (k > 0 && j <= i) curvature[i * n + j] += penalties_[k - 1] * scaled(at, unit[i]) * scaled(other, unit[j]);
      }
    }
  }
  const double slope = longest_of(downhill);
  if (slope == 0 || !std::isfinite(slope + longest_of(curvature))) return std::nullopt;
  for (size_t i = 0; i < n; ++i) curvature[i * n + i] += pinned_[i] ? 1 : 0;
  for (double damping = 0; std::isfinite(damping);) {
    std::optional<Doubles> step = solved_with_damping(curvature, downhill, damping);
    const double length = step ? longest_of(*step) : HUGE_VAL;
    if (length <= kLongestStep) return step;
    damping = std::max({4 * damping, slope / (4 * kLongestStep), kLeastDamping * longest_of(curvature),
                        std::numeric_limits<double>::min()});
  }
  return std::nullopt;
}

void Descent::settle(Doubles& place) {
  double least = merit(place);
  for (int round = 0; round < kMostNewtonSteps && !is_far(place); ++round) {
    const std::optional<Doubles> step = newton_step(place);
    if (!step) return;
    const double length = longest_of(*step);
    Doubles next = place;
    for (double part = 1;; part /= 2) {
      if (part * length < kSettledStep) return;
      for (size_t i = 0; i < place.size(); ++i) next[i] = place[i] + part * (*step)[i] * size_of(place[i]);
      const double there = merit(next);
      // Close to the least point, rounding hides the gain of a step.
      const bool is_last = part == 1 && length < kTightMargin && std::isfinite(there) && !(there < least);
      if (!is_last && !(there < least)) continue;
      least = there;
      place = next;
      if (is_last) return;
      break;
    }
  }
}

// Of the constraints, and of the rule that only a tight one has a multiplier.
double Descent::breach(const Doubles& place) {
  const Doubles& values = terms_.at(place, slopes_.size());
  Doubles gaps;
  for (size_t k = 0; k < relations_.size(); ++k) {
    const bool is_slack = !relations_[k].is_call("=") && values[k + 1] >= 0 && pull_of(k, values[k + 1]) == 0;
    gaps.push_back(is_slack ? 0 : values[k + 1] / spans_[k]);
  }
  return longest_of(gaps);
}

// x*y >= 1 holds at x = -1e-13, y = -1e13, where x >= 0 nearly does. That shows once x is moved onto its bound.
bool Descent::leans_on_breach(Doubles place) {
  const Doubles before = terms_.at(place);
  const auto shortfall = [this](size_t k, double margin) {
    return relations_[k].is_call("=") ? std::abs(margin) : -margin;
  };
  for (size_t k = 0; k < relations_.size(); ++k) {
    const Slopes& own = slopes_[k + 1];
    if (own.first.size() != 1 || !own.second.empty() || !(shortfall(k, before[k + 1]) > 0)) continue;
    place[own.first[0].first] -= before[k + 1] / before[own.first[0].second];
  }
  const Doubles& values = terms_.at(place);
  for (size_t k = 0; k < relations_.size(); ++k) {
    if (slopes_[k + 1].second.empty()) continue;
    double span = 1;
    for (const auto& [i, at] : slopes_[k + 1].first) {
      if (place[i] != 0) span += std::abs(values[at] * place[i]);
    }
    if (shortfall(k, values[k + 1]) > kGrossBreach * span) return true;
  }
  return false;
}

Valley Descent::valley_at(const Doubles& place) {
  const Doubles& values = terms_.at(place, slopes_.size());
  std::vector<std::pair<double, size_t>> pressing;
  for (size_t k = 0; k < relations_.size(); ++k) {
    if (std::abs(values[k + 1]) > kTightMargin * spans_[k] && !relations_[k].is_call("=")) continue;
    pressing.emplace_back(relations_[k].is_call("=") ? -HUGE_VAL : -multipliers_[k] * spans_[k], k);
  }
  std::ranges::sort(pressing);
  Valley valley{place, values[0], {}, is_far(place)};
  for (const auto& [pressure, k] : pressing) {
    valley.tight.push_back(relations_[k]);
    // The Lagrangian takes back what a small breach has gained. It never lowers the value: a multiplier may be far off.
    if (!valley.runs_away) valley.value += std::max(-multipliers_[k] * values[k + 1], 0.0);
  }
  return valley;
}

std::optional<Valley> Descent::from(Doubles place, const std::vector<bool>& pinned) {
  pinned_ = pinned;
  multipliers_ = penalties_ = spans_ = Doubles(relations_.size());
  if (!std::isfinite(breach_and_cost(place).second)) return std::nullopt;
  double stiffness = kFirstStiffness;
  double gap = HUGE_VAL;
  for (int round = 0; round < kMostUpdates && gap > kSettledBreach && stiffness < kGreatestStiffness; ++round) {
    weigh(place, stiffness);
    Doubles next = place;
    settle(next);
    const double before = std::exchange(gap, breach(next));
    if (is_far(next)) {
      weigh(next, stiffness);
      if (breach(next) < kAllowedBreach && !leans_on_breach(next)) return valley_at(next);
      // Outside the constraints the cost may fall faster than the penalties grow.
      stiffness *= kStiffening * kStiffening;
      gap = HUGE_VAL;
      continue;
    }
    place = next;
    const Doubles& values = terms_.at(place, slopes_.size());
    for (size_t k = 0; k < relations_.size(); ++k) multipliers_[k] = pull_of(k, values[k + 1]);
    if (gap * kStiffening > before) stiffness *= kStiffening;
  }
  weigh(place, stiffness);
  std::ranges::fill(penalties_, 0);
  const Doubles pressed = std::exchange(multipliers_, Doubles(relations_.size()));
  if (!(breach(place) < kAllowedBreach) || leans_on_breach(place)) return std::nullopt;
  multipliers_ = pressed;
  return valley_at(place);
}

}  // namespace reckon
