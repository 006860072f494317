#include "math/areas/numerical/spline.h"

#include <cmath>
#include "math/areas/numerical/field.h"

namespace reckon::ode {

size_t Spline::index_of(Real point) const { return std::ranges::lower_bound(mesh, point) - mesh.begin(); }

Vector Spline::mixed_slopes(size_t interval, const Vector& weights) const {
  const size_t n = states();
  Vector total(n);
  for (size_t j = 0; j < weights.size(); ++j) {
    for (size_t c = 0; c < n; ++c) total[c] += weights[j] * slopes[interval][j * n + c];
  }
  return total;
}

Vector Spline::value_by(size_t interval, const Vector& rise) const {
  Vector value = mixed_slopes(interval, rise);
  for (size_t c = 0; c < value.size(); ++c)
    value[c] = values[interval][c] + (jumps[interval].empty() ? 0 : jumps[interval][c]) + width(interval) * value[c];
  return value;
}

Vector Spline::scales() const {
  constexpr Real kLeastShare = 1e-6L;
  Vector peaks(states());
  for (const Vector& value : values) {
    for (size_t c = 0; c < peaks.size(); ++c) peaks[c] = std::max(peaks[c], std::abs(value[c]));
  }
  const Real most = largest(peaks);
  for (Real& peak : peaks) peak = most > 0 ? std::max(peak, kLeastShare * most) : 1;
  return peaks;
}

// Symmetry may cancel the last term. The one before is some ten times as large on a mesh that is fine enough.
Vector Spline::tails() const {
  constexpr Real kWeightOfLastButOne = 0.05;
  const Vector last_weights = rule->legendre_coefficient(rule->stages() - 1);
  const Vector earlier_weights = rule->legendre_coefficient(rule->stages() - 2);
  const Vector sizes = scales();
  Vector all(intervals());
  for (size_t i = 0; i < intervals(); ++i) {
    const Vector last = mixed_slopes(i, last_weights);
    const Vector earlier = mixed_slopes(i, earlier_weights);
    for (size_t c = 0; c < states(); ++c)
      all[i] = std::max(all[i], width(i) * (std::abs(last[c]) + kWeightOfLastButOne * std::abs(earlier[c])) / sizes[c]);
  }
  return all;
}

Spline Spline::on_finer(const Vector& finer_mesh, const CollocationRule& other_rule) const {
  Spline finer{&other_rule, finer_mesh, {}, {}, {}};
  size_t i = 0;
  for (size_t k = 0; k + 1 < finer_mesh.size(); ++k) {
    while (mesh[i + 1] <= finer_mesh[k]) ++i;
    const Real offset = (finer_mesh[k] - mesh[i]) / width(i);
    finer.values.push_back(offset == 0 ? values[i] : value_by(i, rule->rise_to(offset)));
    finer.jumps.push_back(offset == 0 ? jumps[i] : Vector());
    Vector& own = finer.slopes.emplace_back();
    for (const Real node : other_rule.nodes) {
      const Vector slope = mixed_slopes(i, rule->slope_at(offset + node * finer.width(k) / width(i)));
      own.insert(own.end(), slope.begin(), slope.end());
    }
  }
  finer.values.push_back(values.back());
  return finer;
}

Spline Spline::moved(const Spline& change, Real share) const {
  Spline result = *this;
  for (const auto part : {&Spline::values, &Spline::slopes}) {
    for (size_t i = 0; i < (this->*part).size(); ++i) {
      for (size_t k = 0; k < (this->*part)[i].size(); ++k) (result.*part)[i][k] += share * (change.*part)[i][k];
    }
  }
  return result;
}

}  // namespace reckon::ode
