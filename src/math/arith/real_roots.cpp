#include "math/arith/real_roots.h"

#include <cmath>
#include <deque>

#include "math/arith/attempt.h"
#include "math/term/derivative.h"
#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr double kFarthest = 1e9;     // The ends of ranges are doubles, which must still resolve a wave there.
constexpr double kNarrowest = 1e-13;  // Relative. A few hundred times the spacing of doubles.
constexpr double kApart = 1e-6;       // Relative. Doubtful ranges that are closer have one cause.
constexpr long kBitsOfBisection = 96;
constexpr int kMostNewtonSteps = 200;

// Bounds the slope. Without a rule for the derivative, Cauchy's estimate on a wider ball bounds a difference quotient.
class Slope {
 public:
  Slope(const Expr& f, const Expr& x)
      : f_(f), x_(x), exact_(unless_refused([&] { return std::optional(derivative(f, x)); })) {}

  Ball on(const Ball& range) const {
    if (exact_) return enclose(*exact_, {{x_, range}});
    const Ball step = Ball::power_of_two(-precision() / 2);
    const Ball reach = Ball::power_of_two(-4);
    Ball disc = range.widened(2 * reach);
    arb_add_error_2exp_si(acb_imag_ptr(disc), -3);
    const Ball curvature = 2 * enclose(f_, {{x_, disc}}, true) / (reach * reach);
    const Ball middle = range.middle();
    const Ball quotient = (enclose(f_, {{x_, middle + step}}) - enclose(f_, {{x_, middle}})) / step;
    return quotient.widened(curvature * step).widened(curvature * (range - middle));
  }

 private:
  Expr f_;
  Expr x_;
  std::optional<Expr> exact_;
};

// Off centre, so that round numbers do not land on an edge; by size, where the range spans many.
double split_point(double low, double high) {
  if (low < -4 && high > 4) return 0.0137;
  if (low >= 0 && high > 8 * (low + 1)) return std::sqrt((low + 1) * high);
  if (high <= 0 && -low > 8 * (1 - high)) return -std::sqrt((1 - high) * -low);
  return low + (high - low) * 0.4871;
}

void merge_neighbours(std::vector<Ball>& ranges) {
  std::ranges::sort(ranges, {}, &Ball::to_double);
  std::vector<Ball> merged;
  for (const Ball& range : ranges) {
    const double place = range.to_double();
    if (!merged.empty() && place - merged.back().to_double() < kApart * (1 + std::abs(place))) {
      merged.back() = Ball::between(merged.back(), range);
    } else {
      merged.push_back(range);
    }
  }
  ranges = merged;
}

}  // namespace

RealRoots find_real_roots(const Expr& f, const Expr& x, double low, double high, size_t most_steps) {
  const Precision working(kBitsOfBisection);
  const Slope slope(f, x);
  RealRoots found;
  found.searched_all = low >= -kFarthest && high <= kFarthest;
  const double margin = 1e-10;  // So that a zero at an end is inside.
  low = std::max(low - margin * (1 + std::abs(low)), std::min(-kFarthest, high - 1));
  high = std::min(high + margin * (1 + std::abs(high)), std::max(kFarthest, low + 1));
  // Ranges near 0 come first, so that a search that runs out of steps has found the zeros that matter most.
  std::multimap<double, std::pair<double, double>> pending = {{0, {low, high}}};
  for (size_t step = 0; !pending.empty(); ++step) {
    check_effort();
    if (step > most_steps) {
      found.searched_all = false;
      break;
    }
    const auto [a, b] = pending.extract(pending.begin()).mapped();
    const Ball range = Ball::between(Ball(a), Ball(b));
    const Ball value = enclose(f, {{x, range}});
    if (value.finite() && !value.may_be_zero()) continue;
    if (value.finite() && enclose(f, {{x, range}}, true).finite()) {
      const Ball gradient = slope.on(range);
      const Ball middle = range.middle();
      if (gradient.finite() && !(enclose(f, {{x, middle}}) + gradient * (range - middle)).may_be_zero()) continue;
      const Ball ends = enclose(f, {{x, Ball(a)}}) * enclose(f, {{x, Ball(b)}});
      if (gradient.finite() && value.is_real() && !gradient.may_be_zero() && !ends.may_be_zero()) {
        if (ends.negative()) found.simple.push_back(refine_root(f, x, range));
        continue;
      }
    }
    if (b - a < kNarrowest * (1 + std::abs(a))) {
      found.doubtful.push_back(range);
      continue;
    }
    const double middle = split_point(a, b);
    for (const auto& [from, to] : {std::pair(a, middle), std::pair(middle, b)}) {
      const double distance = from < 0 && to > 0 ? 0 : std::min(std::abs(from), std::abs(to));
      pending.emplace(std::log2(distance + 8) - 0.1 * std::log2(to - from), std::pair(from, to));
    }
  }
  std::ranges::sort(found.simple, {}, &Ball::to_double);
  merge_neighbours(found.doubtful);
  return found;
}

Ball refine_root(const Expr& f, const Expr& x, Ball root) {
  const Slope slope(f, x);
  for (int round = 0; round < kMostNewtonSteps; ++round) {
    const Ball middle = root.middle();
    const Ball next = middle - enclose(f, {{x, middle}}) / slope.on(root);
    const double before = root.log_radius();
    if (!next.finite() || arb_intersection(acb_real_ptr(root), root.re(), next.re(), precision()) == 0) break;
    if (root.log_radius() > before - 0.05 || root.log_radius() < static_cast<double>(-4 * precision())) break;
  }
  return root;
}

std::optional<Ball> newton_root(const Expr& f, const Expr& x, const Ball& guess) {
  const Slope slope(f, x);
  Ball z = guess.middle();
  const double goal = -0.75 * static_cast<double>(precision());
  for (int round = 0; round < kMostNewtonSteps; ++round) {
    const Ball step = enclose(f, {{x, z}}) / slope.on(z).middle();
    if (!step.finite()) return std::nullopt;
    z = (z - step).middle();
    if (step.log_size() > goal + std::max(z.log_size(), goal)) continue;
    const Ball around = z.widened(Ball::power_of_two(static_cast<long>(goal + std::max(z.log_size(), goal) + 4)));
    const Ball image = z - enclose(f, {{x, z}}) / slope.on(around);
    const bool smooth = enclose(f, {{x, around}}, true).finite();
    return smooth && image.finite() && acb_contains(around, image) != 0 ? std::optional(image) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace reckon
