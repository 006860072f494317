#include "math/areas/pictures/curve.h"

#include <boost/math/tools/minima.hpp>
#include <cmath>
#include <functional>

#include "math/arith/enclose.h"

namespace reckon {
namespace {

constexpr int kFirstSteps = 401;  // Odd and a little uneven, so that no period lines up with the grid.
constexpr int kDeepest = 9;
constexpr size_t kMostSamples = 30'000;
constexpr size_t kMostFeatures = 200;

bool is_real(const Sample& s) { return std::isfinite(s.x) && std::isfinite(s.y); }

// The spread of the middle nine tenths.
std::pair<double, double> bulk_of(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty() ? std::pair(-1.0, 1.0)
                        : std::pair(values[values.size() / 20], values[values.size() - 1 - values.size() / 20]);
}

double lowest(const std::function<double(double)>& height, double from, double to) {
  uintmax_t rounds = 80;
  const auto along = [&](double share) { return height(std::lerp(from, to, share)); };
  return std::lerp(from, to, boost::math::tools::brent_find_minima(along, 0.0, 1.0, 26, rounds).first);
}

// Tells a narrow peak or a steep slope from a pole, which samples alone cannot.
bool is_bounded(const Expr& e, const Expr& t, double from, double to) {
  const Precision working(128);
  return enclose(e, {{t, Ball::between(Ball(from), Ball(to))}}).finite();
}

class Tracer {
 public:
  Tracer(const Expr& x, const Expr& y, const Expr& t) : x_(x), y_(y), t_(t) {}

  Curve trace(double from, double to) {
    std::vector<Sample> grid;
    std::array<std::vector<double>, 2> values;
    for (int k = 0; k <= kFirstSteps; ++k) {
      const double wobble = k == 0 || k == kFirstSteps ? 0 : 0.2 * std::sin(k * 12.9898);
      grid.push_back(at(from + (to - from) * (k + wobble) / kFirstSteps));
      if (!is_real(grid.back())) continue;
      values[0].push_back(grid.back().x);
      values[1].push_back(grid.back().y);
    }
    for (const int axis : {0, 1}) {
      const auto [low, high] = bulk_of(values.at(axis));
      scale_.at(axis) = high > low ? high - low : std::max(std::abs(high), 1.0);
    }
    push(grid[0]);
    for (size_t k = 1; k < grid.size(); ++k) refine(grid[k - 1], grid[k], 0);
    return curve_;
  }

 private:
  Sample at(double t) const { return {t, x_ == t_ ? t : real_value(x_, {t_}, {t}), real_value(y_, {t_}, {t})}; }
  double distance(const Sample& a, const Sample& b) const {
    return std::hypot((a.x - b.x) / scale_[0], (a.y - b.y) / scale_[1]);
  }

  void push(const Sample& s) {
    const bool was_real = curve_.samples.empty() || was_real_;
    if (!is_real(s) && was_real) curve_.gaps.emplace_back(s.t, s.t);
    if (!is_real(s)) curve_.gaps.back().second = s.t;
    if (is_real(s) || was_real) curve_.samples.push_back(is_real(s) ? s : Sample{s.t, NAN, NAN});
    was_real_ = is_real(s);
  }

  // Follows the larger half of a step down to rounding size. A continuous curve's step shrinks with it.
  void look_for_break(Sample a, Sample b) {
    const double first = distance(a, b);
    const std::array<Sample, 2> ends = {a, b};
    for (int round = 0; round < 30; ++round) {
      const Sample middle = at((a.t + b.t) / 2);
      if (!is_real(middle) || middle.t <= a.t || middle.t >= b.t) break;
      (distance(a, middle) > distance(middle, b) ? b : a) = middle;
    }
    // A quick oscillation also strays from both ends, but only as far as the rest of the curve does.
    const auto [least, most] = std::minmax({distance(a, ends[0]), distance(b, ends[1])});
    const bool bounded = is_bounded(x_, t_, a.t, b.t) && is_bounded(y_, t_, a.t, b.t);
    const bool pole = !bounded && (most > std::max(5 * first, 1.5) || least > 2);
    if (!pole && distance(a, b) < 0.5 * first) return;
    std::vector<double>& places = pole || (first > 100 && !bounded) ? curve_.poles : curve_.jumps;
    if (places.empty() || a.t - places.back() > 64 * (ends[1].t - ends[0].t)) places.push_back((a.t + b.t) / 2);
    curve_.samples.push_back({a.t, NAN, NAN});
  }

  // Toward a pole, as that of log(t), the steps do not shrink with the distance.
  void look_for_pole_at_edge(const Sample& inside, double outside) {
    const Sample near = at(inside.t + 1e3 * (inside.t - outside));
    const Sample far = at(inside.t + 1e6 * (inside.t - outside));
    const bool known = !curve_.poles.empty() && std::abs(curve_.poles.back() - outside) < std::abs(near.t - outside);
    if (!known && distance(inside, near) > std::max(0.1, 0.8 * distance(near, far))) curve_.poles.push_back(outside);
  }

  void refine(const Sample& a, const Sample& b, int depth) {
    if (!is_real(a) && !is_real(b)) return push(b);
    const bool edge = is_real(a) != is_real(b);
    if (depth >= (edge ? 3 * kDeepest : kDeepest) || curve_.samples.size() > kMostSamples) {
      if (!edge && distance(a, b) > 0.004 && curve_.samples.size() < kMostSamples) look_for_break(a, b);
      if (edge && depth == 3 * kDeepest) look_for_pole_at_edge(is_real(a) ? a : b, is_real(a) ? b.t : a.t);
      return push(b);
    }
    const Sample middle = at((a.t + b.t) / 2);
    const double far = std::abs(middle.y) / scale_[1];
    const bool straight = !edge && is_real(middle) &&
                          distance(middle, {0, (a.x + b.x) / 2, (a.y + b.y) / 2}) < 4e-4 * (far > 1e3 ? far : 1);
    if (straight) return push(b);
    refine(a, middle, depth + 1);
    refine(middle, b, depth + 1);
  }

  const Expr& x_;
  const Expr& y_;
  const Expr& t_;
  std::array<double, 2> scale_ = {1, 1};
  bool was_real_ = true;
  Curve curve_;
};

}  // namespace

double real_value(const Expr& e, const Exprs& variables, const std::vector<double>& values) {
  Point point;
  for (const Expr& variable : variables) point.emplace_back(variable, Ball(values[point.size()]));
  for (const long bits : {64, 512}) {
    const Precision working(bits);
    const Ball value = enclose(e, point);
    if (value.finite() && bits == 512 && value.may_be_zero() && value.log_size() < -100) return 0;
    if (value.finite() && (value.accuracy() > 24 || bits == 512))
      return value.may_be_real() && value.log_size() < 900 ? value.to_double() : NAN;
  }
  return NAN;
}

Curve sample_curve(const Expr& x, const Expr& y, const Expr& t, double from, double to) {
  return Tracer(x, y, t).trace(from, to);
}

std::vector<double> crossings_in(const Curve& curve, const Expr& y, const Expr& t) {
  std::vector<double> places;
  for (size_t k = 1; k < curve.samples.size() && places.size() < kMostFeatures; ++k) {
    const Sample& a = curve.samples[k - 1];
    const Sample& b = curve.samples[k];
    if (k == 1 && a.y == 0 && std::abs(b.y) > 1e-100) places.push_back(a.t);
    if (k + 1 == curve.samples.size() && b.y == 0 && std::abs(a.y) > 1e-100) places.push_back(b.t);
    if (!(a.y * b.y < 0)) continue;
    const double place = lowest([&](double at) { return std::abs(real_value(y, {t}, {at})); }, a.t, b.t);
    if (std::abs(real_value(y, {t}, {place})) < 0.01 * std::abs(b.y - a.y)) places.push_back(place);
  }
  return places;
}

CurveTurns turns_in(const Curve& curve, const Expr& y, const Expr& t) {
  CurveTurns turns;
  for (size_t k = 2; k < curve.samples.size() && turns.finite.size() + turns.poles.size() < kMostFeatures; ++k) {
    const double middle = curve.samples[k - 1].y;
    const double before = curve.samples[k - 2].y - middle;
    const double after = curve.samples[k].y - middle;
    if (!(before * after > 0) || std::abs(before + after) < 1e-7 * std::abs(middle) + 1e-100) continue;
    const double sign = std::copysign(1.0, before);
    const auto height = [&](double at) { return sign * real_value(y, {t}, {at}); };
    const double place = lowest(height, curve.samples[k - 2].t, curve.samples[k].t);
    const double further = sign * middle - height(place);
    const double reach = 1e-6 * (curve.samples[k].t - curve.samples[k - 2].t);
    if (further > std::abs(before + after) && !is_bounded(y, t, place - reach, place + reach)) {
      turns.poles.push_back(place);
    } else if (further >= 0) {
      turns.finite.push_back(place);
    }
  }
  return turns;
}

std::pair<double, double> view_range(const std::vector<Curve>& curves, double Sample::*axis) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const Curve& curve : curves) {
    // Thinned to even steps, since the samples crowd around a pole.
    std::vector<double> even;
    std::vector<double> all;
    double next = -HUGE_VAL;
    for (const Sample& s : curve.samples) {
      if (!is_real(s)) continue;
      all.push_back(s.*axis);
      if (s.t < next) continue;
      even.push_back(s.*axis);
      next = s.t + (curve.samples.back().t - curve.samples.front().t) / 700;
    }
    if (all.empty()) continue;
    auto [least, most] = std::ranges::minmax(all);
    const auto [from, to] = bulk_of(even);
    const bool steep = !curve.poles.empty() || !curve.gaps.empty();
    if (steep && to > from && least < from - 3 * (to - from)) least = from - 0.5 * (to - from);
    if (steep && to > from && most > to + 3 * (to - from)) most = to + 0.5 * (to - from);
    low = std::min(low, least);
    high = std::max(high, most);
  }
  const double margin = high - low > 1e-12 * std::abs(high) ? 0.06 * (high - low) : std::max(std::abs(high) * 0.1, 1.0);
  return {low - margin, high + margin};
}

}  // namespace reckon
