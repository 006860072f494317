// A width may have either sign, and a wave has many phases. Each change is kept only if the curve stays the same at the
// data, so it need only be a likely symmetry.
#include <cmath>
#include "math/areas/fitting/search.h"
#include "math/arith/enclose.h"
#include "math/term/derivative.h"

namespace reckon::fitting {
namespace {

// For a parameter that shifts a wave, the formula of its period.
std::optional<Expr> period_of(const Tape& tape, const Expr& parameter) {
  for (const Step& step : tape.steps) {
    if (!step.term.is_among("sin cos") || !contains(step.term, parameter) || !is_affine(step.term[0], {parameter}))
      continue;
    const Expr rate = derivative(step.term[0], parameter);
    if (std::ranges::none_of(tape.problem.variables, [&rate](const Expr& x) { return contains(rate, x); }))
      return 2 * pi() / rate;
  }
  return std::nullopt;
}

class Symmetries {
 public:
  Symmetries(const Tape& tape, const Samples& samples, std::vector<double> values)
      : samples_(samples), run_(tape), values_(std::move(values)), curve_(curve_of(values_)) {
    Point point;
    for (size_t j = 0; j < values_.size(); ++j) point.emplace_back(tape.problem.parameters[j], Ball(values_[j]));
    for (const Expr& parameter : tape.problem.parameters) {
      const std::optional<Expr> period = period_of(tape, parameter);
      periods_.push_back(period ? std::abs(enclose(*period, point).to_double()) : 0);
    }
  }

  std::vector<double> plainest() {
    for (size_t j = 0; j < values_.size(); ++j) {
      if (values_[j] < 0 && periods_[j] == 0) make_positive(j);
    }
    for (size_t j = 0; j < values_.size(); ++j) {
      for (const double period : {periods_[j], periods_[j] / 2}) {
        if (!(period > 0)) continue;
        std::vector<double> other = values_;
        other[j] = std::remainder(other[j], period);
        adopt(other);
      }
    }
    return values_;
  }

 private:
  // Along with it, up to two later parameters change their signs, and a phase may move by half a turn.
  void make_positive(size_t j) {
    const size_t count = values_.size();
    const auto may_change = [&](size_t k) {
      return k == count || k > j || (k != j && (periods_[k] > 0 || values_[k] < 0));
    };
    for (size_t k = count + 1; k-- > 0;) {
      for (size_t l = count + 1; l-- > k;) {
        if (!may_change(k) || !may_change(l) || (k == l && k != count)) continue;
        std::vector<double> other = values_;
        for (const size_t changed : {j, k, l}) {
          if (changed < count) other[changed] = -other[changed];
        }
        if (adopt(other) || adopt_with_half_turn(other)) return;
      }
    }
  }

  bool adopt_with_half_turn(const std::vector<double>& values) {
    for (size_t j = 0; j < values.size(); ++j) {
      std::vector<double> other = values;
      other[j] += periods_[j] / 2;
      if (periods_[j] > 0 && adopt(other)) return true;
    }
    return false;
  }

  bool adopt(const std::vector<double>& other) {
    constexpr double kSameCurve = 1e-9;  // Of its range. It allows for the rounding of a large phase.
    const auto [low, high] = std::ranges::minmax(curve_);
    run_.set_parameters(other);
    for (size_t i = 0; i < samples_.size(); ++i) {
      run_.set_point(samples_.point(i));
      if (!(std::abs(run_.output(0) - curve_[i]) <= kSameCurve * (high - low))) return false;
    }
    values_ = other;
    return true;
  }

  std::vector<double> curve_of(const std::vector<double>& values) {
    std::vector<double> curve;
    run_.set_parameters(values);
    for (size_t i = 0; i < samples_.size(); ++i) {
      run_.set_point(samples_.point(i));
      curve.push_back(run_.output(0));
    }
    return curve;
  }

  const Samples& samples_;
  Run<double> run_;
  std::vector<double> values_;
  std::vector<double> curve_;
  std::vector<double> periods_;  // 0 for a parameter that is no phase.
};

}  // namespace

std::vector<double> plainest(const Tape& tape, const Samples& samples, std::vector<double> values) {
  return Symmetries(tape, samples, std::move(values)).plainest();
}

}  // namespace reckon::fitting
