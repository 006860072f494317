// The description of a function lists the zeros and turns that a certified search finds, and those that only the
// samples show.
#include "math/areas/pictures/features.h"

#include <cmath>
#include "math/arith/attempt.h"
#include "math/arith/real_roots.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr size_t kRootSteps = 1500;  // Enough for more zeros than are listed.
// As shares of the range's width:
constexpr double kSamePlace = 1e-4;     // Places this close are one feature, found twice.
constexpr double kBendStep = 1e-5;      // Far enough from a turn to see which way the curve bends.
constexpr double kTurnError = 1e-9;     // How well a turn is placed. A value that changes more over it is a zero.
constexpr double kNarrowestGap = 1e-6;  // A narrower one is a single point.

double slope_after(const std::vector<Sample>& s, size_t k) { return (s[k + 1].y - s[k].y) / (s[k + 1].x - s[k].x); }

double bend_at(const std::vector<Sample>& s, size_t k) {
  return (slope_after(s, k) - slope_after(s, k - 1)) / (s[k + 1].x - s[k - 1].x);
}

// The top of the parabola through a sample and its neighbours. At a jump or a corner that would overshoot, and there
// the neighbours bend far less, or the other way.
Sample vertex_near(const std::vector<Sample>& s, size_t k) {
  const Sample& a = s[k - 1];
  const Sample& b = s[k];
  size_t last = k;  // Of a level stretch.
  while (last + 1 < s.size() && s[last + 1].y == b.y) ++last;
  if (last > k + 1) return {b.t, (b.x + s[last].x) / 2, b.y};
  const double before = slope_after(s, k - 1);
  const double bend = bend_at(s, k);
  if ((k > 1 && bend_at(s, k - 1) / bend < 0.5) || (k + 2 < s.size() && bend_at(s, k + 1) / bend < 0.5)) return b;
  const double x = (a.x + b.x - before / bend) / 2;
  return {x, x, a.y + (x - a.x) * (before + bend * (x - b.x))};
}

}  // namespace

std::string features_of(const Expr& f, const Expr& x, const Curve& curve, PlotRange range, const AxisScale& axis,
                        const AxisScale& y_axis) {
  PlotRange values = extent(curve, &Sample::y);
  if (values.first > values.second) return "not real anywhere here";
  const double width = range.second - range.first;
  const auto place_text = [&](double place) { return axis.text_at(place, width); };
  const auto numbers = [&](const std::vector<double>& places) {
    std::vector<std::string> texts(places.size());
    std::ranges::transform(places, texts.begin(), place_text);
    return texts;
  };
  const auto zeros_of = [&](const Expr& g) {
    std::vector<double> places;
    for (const Ball& root :
         g.has_symbols() ? find_real_roots(g, x, range.first, range.second, kRootSteps).simple : std::vector<Ball>())
      places.push_back(root.to_double());
    return places;
  };
  // The certified search gives up near poles and corners, so what the samples show is added to it.
  const auto merge = [width](std::vector<double> places, const std::vector<double>& seen) {
    for (const double place : seen) {
      if (std::ranges::none_of(places, [&](double known) { return std::abs(known - place) < kSamePlace * width; }))
        places.push_back(place);
    }
    std::ranges::sort(places);
    return places;
  };
  std::vector<double> zeros = merge(zeros_of(f), crossings_in(curve, f, x));
  const CurveTurns seen = turns_in(curve, f, x);
  const std::vector<double> poles = merge(curve.poles, seen.poles);
  std::array<std::vector<std::string>, 2> turns;
  for (const double place : merge(unless_refused([&] { return zeros_of(derivative(f, x)); }), seen.finite)) {
    const double value = real_value(f, {x}, {place});
    const double bend = real_value(f, {x}, {place + kBendStep * width}) - value;
    if (std::isnan(bend)) continue;
    const bool touches = std::abs(value) <= std::abs(real_value(f, {x}, {place + kTurnError * width}) - value);
    turns.at(bend < 0 ? 1 : 0).push_back(fmt::format("({}, {})", place_text(place), rounded_text(touches ? 0 : value)));
    values = {std::min(values.first, touches ? 0 : value), std::max(values.second, touches ? 0 : value)};
    if (touches) zeros = merge(zeros, {place});
  }
  std::vector<std::string> gaps;
  std::vector<std::string> overflows;
  for (const PlotRange& gap : curve.gaps) {
    if (gap.second - gap.first <= kNarrowestGap * width) continue;
    (enclose(f, {{x, Ball((gap.first + gap.second) / 2)}}).may_be_real() ? overflows : gaps)
        .push_back(axis.span_at(gap));
  }
  return fmt::format(
      "{}{}{}{}{}{}{}{}",
      poles.empty() ? fmt::format("values from {} to {}", rounded_text(values.first), rounded_text(values.second))
                    : "unbounded",
      listed("zeros at", numbers(zeros)), listed("local maxima", turns[1]), listed("local minima", turns[0]),
      listed("poles at", numbers(poles)), listed("jumps at", numbers(curve.jumps)), listed("not real", gaps),
      listed(y_axis.is_logarithmic() ? "too large to describe" : "too large to draw", overflows));
}

std::string features_of_samples(const Curve& curve) {
  constexpr double kFaintest = 1e-6;  // Of the values' range. A smaller swing may be the error of the samples.
  const std::vector<Sample>& s = curve.samples;
  PlotRange values = extent(curve, &Sample::y);
  const double noise = kFaintest * (values.second - values.first);
  std::vector<std::string> zeros;
  std::array<std::vector<std::string>, 2> turns;
  size_t last_clear = 0;  // The last sample that is clearly not 0.
  size_t furthest = 0;    // In the direction of the present swing.
  double direction = 0;
  for (size_t k = 1; k < s.size(); ++k) {
    if (std::abs(s[k].y) > noise) {
      const Sample& a = s[last_clear];
      if (a.y * s[k].y < 0 && std::abs(a.y) > noise)
        zeros.push_back(fmt::format("{:.4g}", std::lerp(a.x, s[k].x, a.y / (a.y - s[k].y))));
      last_clear = k;
    }
    const double change = s[k].y - s[furthest].y;
    if (change * direction > 0) furthest = k;
    if (furthest == k || std::abs(change) <= noise) continue;
    if (direction != 0) {
      const Sample top = vertex_near(s, furthest);
      turns.at(direction > 0 ? 1 : 0).push_back(fmt::format("({:.4g}, {:.4g})", top.x, top.y));
      values = {std::min(values.first, top.y), std::max(values.second, top.y)};
    }
    direction = std::copysign(1.0, change);
    furthest = k;
  }
  return fmt::format("values from {:.4g} to {:.4g}; ends at ({}, {}){}{}{}", values.first, values.second,
                     rounded_text(s.back().x), rounded_text(s.back().y, values.second - values.first),
                     listed("changes sign near", zeros), listed("local maxima near", turns[1]),
                     listed("local minima near", turns[0]));
}

}  // namespace reckon
