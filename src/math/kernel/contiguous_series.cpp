// With theta = z*d/dz, the operator (theta + s)/s raises an upper parameter s by one, and lowers a lower parameter
// s + 1 by one. The series solves D(theta) = theta*product(theta + b - 1) - z*product(theta + a) = 0. That removes high
// powers of theta, and undoes such a step: if D = Q*(theta + s) + D(-s), then -s*Q/D(-s) is its inverse.
#include "math/kernel/contiguous_series.h"

#include <algorithm>
#include "math/arith/polynomial.h"
#include "math/kernel/nearly_everywhere.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr long kMostContiguousSteps = 30;  // The weights gain a degree with each.

class ContiguousWalk {
 public:
  ContiguousWalk(const SeriesParameters& base, const Expr& z)
      : at(base), weights(base.lower.size() + 1), z_(z), equation_(powers_of_theta(equation_at(theta_))) {
    weights[0] = 1;
  }

  bool step(Expr& parameter, bool is_upper, int change) {
    const Expr next = parameter + change;
    const bool is_direct = is_upper == (change > 0);
    const Expr shift = (is_direct ? parameter : next) - (is_upper ? 0 : 1);
    parameter = next;
    const Expr divisor = is_direct ? shift : equation_at(-shift);
    if (!is_rarely_zero(divisor)) return false;
    apply(is_direct ? theta_ + shift : -shift * cancel((equation_at(theta_) - divisor) / (theta_ + shift)), divisor);
    return true;
  }

  SeriesParameters at;
  Exprs weights;

 private:
  Expr equation_at(const Expr& theta) const {
    const auto product = [&theta](const Exprs& parameters, int shift) {
      return mul(mapped(parameters, [&](const Expr& p) { return expand(theta + p + shift); }));
    };
    return theta * product(at.lower, -1) - z_ * product(at.upper, 0);
  }

  Exprs powers_of_theta(const Expr& e) const {
    const std::optional<Exprs> found = coefficients(e, theta_);
    if (!found) fail(Fault::unable, "The operator is no polynomial.");
    return *found;
  }

  Exprs theta_of(const Exprs& own) const {
    Exprs result;
    for (size_t k = 0; k < own.size(); ++k) {
      const Expr carried = (k > 0 ? own[k - 1] : 0) - own.back() * equation_.at(k) / equation_.at(own.size());
      result.push_back(cancel(z_ * derivative(own[k], z_) + carried));
    }
    return result;
  }

  void apply(const Expr& polynomial, const Expr& divisor) {
    const Exprs factors = powers_of_theta(polynomial);
    Exprs power = std::exchange(weights, Exprs(weights.size()));
    for (size_t degree = 0; degree < factors.size(); ++degree) {
      if (degree > 0) power = theta_of(power);
      for (size_t k = 0; k < power.size(); ++k) weights[k] = cancel(weights[k] + factors[degree] * power[k] / divisor);
    }
  }

  const Expr z_;
  const Expr theta_ = fresh_symbol(0);
  const Exprs equation_;  // Of the base.
};

}  // namespace

std::optional<Exprs> contiguous_weights(const SeriesParameters& base, const SeriesParameters& wanted, const Expr& z) {
  if (base.upper.size() != wanted.upper.size() || base.lower.size() != wanted.lower.size()) return std::nullopt;
  std::vector<long> gaps;
  long distance = 0;
  for (const auto side : {&SeriesParameters::upper, &SeriesParameters::lower}) {
    for (size_t i = 0; i < (base.*side).size(); ++i) {
      const std::optional<long> gap = expand((wanted.*side)[i] - (base.*side)[i]).small_integer();
      distance += std::abs(gap.value_or(0));
      if (!gap || distance > kMostContiguousSteps) return std::nullopt;
      gaps.push_back(*gap);
    }
  }
  if (!std::ranges::all_of(base.lower, is_rarely_pole) || !std::ranges::all_of(wanted.lower, is_rarely_pole))
    return std::nullopt;
  ContiguousWalk walk(base, z);
  // An inverse fails where an upper parameter meets a lower one. It moves them apart, so the inverses go first.
  for (const bool is_direct : {false, true}) {
    for (size_t i = 0; i < gaps.size(); ++i) {
      const bool is_upper = i < base.upper.size();
      const int change = is_upper == is_direct ? 1 : -1;
      Expr& parameter = is_upper ? walk.at.upper[i] : walk.at.lower[i - base.upper.size()];
      for (long left = gaps[i] * change; left > 0; --left) {
        if (!walk.step(parameter, is_upper, change)) return std::nullopt;
      }
    }
  }
  return walk.weights;
}

}  // namespace reckon
