#include "math/areas/numerical/collocation_rule.h"

#include <cmath>
#include <numbers>
#include <utility>

namespace reckon::ode {
namespace {

// The value and the slope of Legendre's polynomial, moved to [0, 1].
std::pair<Real, Real> shifted_legendre(size_t degree, Real x) {
  Real before = 0;
  Real value = 1;
  Real slope = 0;
  for (size_t k = 1; k <= degree; ++k) {
    const auto n = static_cast<Real>(k);
    slope = 2 * n * value + (2 * x - 1) * slope;
    before = std::exchange(value, ((2 * n - 1) * (2 * x - 1) * value - (n - 1) * before) / n);
  }
  return {value, slope};
}

// Those of P(stages), or for Radau's rule of P(stages) - P(stages - 1), by Newton's method from a cosine.
Vector zeros_for(size_t stages, bool of_radau) {
  constexpr int kRounds = 8;  // Each doubles the digits.
  const auto s = static_cast<Real>(stages);
  Vector zeros;
  for (size_t j = stages; j-- > 0;) {
    const Real turn = of_radau ? 2 * static_cast<Real>(j) / (2 * s - 1) : (4 * static_cast<Real>(j) + 3) / (4 * s + 2);
    Real x = (1 + std::cos(std::numbers::pi_v<Real> * turn)) / 2;
    for (int round = 0; round < kRounds; ++round) {
      const auto [value, slope] = shifted_legendre(stages, x);
      const auto [lower, lower_slope] = of_radau ? shifted_legendre(stages - 1, x) : std::pair<Real, Real>();
      x -= (value - lower) / (slope - lower_slope);
    }
    zeros.push_back(x);
  }
  return zeros;
}

}  // namespace

CollocationRule CollocationRule::gauss(size_t stages) { return {zeros_for(stages, false), zeros_for(stages, false)}; }
CollocationRule CollocationRule::radau(size_t stages) { return {zeros_for(stages, true), zeros_for(stages, false)}; }

CollocationRule::CollocationRule(Vector own_nodes, Vector gauss_nodes)
    : nodes(std::move(own_nodes)), quadrature_nodes_(std::move(gauss_nodes)) {
  for (const Real x : quadrature_nodes_) {
    const Real slope = shifted_legendre(stages(), x).second;
    quadrature_weights_.push_back(1 / (x * (1 - x) * slope * slope));
  }
  weights = rise_to(1);
  for (const Real x : nodes) rises.push_back(rise_to(x));
}

Vector CollocationRule::slope_at(Real x) const {
  Vector basis(stages());
  for (size_t j = 0; j < stages(); ++j) {
    Real above = 1;
    Real below = 1;
    for (size_t k = 0; k < stages(); ++k) {
      if (k == j) continue;
      above *= x - nodes[k];
      below *= nodes[j] - nodes[k];
    }
    basis[j] = above / below;
  }
  return basis;
}

Vector CollocationRule::rise_to(Real x) const {
  Vector rise(stages());
  for (size_t k = 0; k < stages(); ++k) {
    const Vector basis = slope_at(x * quadrature_nodes_[k]);
    for (size_t j = 0; j < stages(); ++j) rise[j] += x * quadrature_weights_[k] * basis[j];
  }
  return rise;
}

Vector CollocationRule::legendre_coefficient(size_t degree) const {
  Vector own(stages());
  for (size_t j = 0; j < stages(); ++j)
    own[j] = static_cast<Real>(2 * degree + 1) * weights[j] * shifted_legendre(degree, nodes[j]).first;
  return own;
}

}  // namespace reckon::ode
