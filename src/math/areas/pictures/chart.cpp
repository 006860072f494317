#include "math/areas/pictures/chart.h"

#include <cmath>
#include "math/areas/numerical/sampled_solution.h"
#include "math/areas/pictures/features.h"
#include "math/arith/enclose.h"
#include "math/term/print.h"
#include "math/term/unknowns.h"

namespace reckon {
namespace {

constexpr size_t kMostDiscs = 2000;  // More would run together, and are drawn as dots.
constexpr size_t kMostLargeDiscs = 150;
constexpr double kDecadesBelowBars = 0.3;  // So that the lowest bar shows on a logarithmic axis.

bool is_bar(Mark mark) { return mark == Mark::bars || mark == Mark::adjoining_bars; }

// gnuplot moves each level segment onto whole pixels, so many short ones that are nearly level would show as a ripple.
std::vector<Sample> without_flat_steps(const std::vector<Sample>& samples, PlotRange view) {
  constexpr double kUnseenRise = 1e-4;  // Of the view: a twentieth of a pixel.
  const double unseen = kUnseenRise * (view.second - view.first);
  std::vector<Sample> kept;
  for (size_t k = 0; k < samples.size(); ++k) {
    const Sample& s = samples[k];
    const bool is_passed = k > 0 && k + 1 < samples.size() && std::abs(s.y - kept.back().y) < unseen &&
                           std::abs(samples[k + 1].y - s.y) < unseen &&
                           (s.x - kept.back().x) * (samples[k + 1].x - s.x) > 0;
    if (!is_passed) kept.push_back(s);
  }
  return kept;
}

// A solution's samples are even, so each stretch of a logarithmic axis gets its own.
SampledSolution sampled_by_decades(const Expr& solution, const Expr& variable, PlotRange range, const AxisScale& axis) {
  constexpr double kMostStretches = 16;  // Each is integrated afresh.
  const auto [from, to] = axis.places_of(range);
  const auto count = static_cast<int>(std::min(std::ceil(to - from), kMostStretches));
  const auto edge = [&, from = from, to = to](int k) {
    return k == count ? range.second : axis.value_at(from + (to - from) * k / count);
  };
  SampledSolution all = sample_solution(solution, variable, range.first, edge(1));
  for (int k = 1; k < count && all.places.back() == edge(k); ++k) {
    const SampledSolution next = sample_solution(solution, variable, edge(k), edge(k + 1));
    all.places.insert(all.places.end(), next.places.begin() + 1, next.places.end());
    for (size_t i = 0; i < all.functions.size(); ++i) {
      const std::vector<double>& values = next.functions[i].values;
      all.functions[i].values.insert(all.functions[i].values.end(), values.begin() + 1, values.end());
    }
    all.remarks = next.remarks;
  }
  return all;
}

}  // namespace

Curve as_points(const Exprs& xs, const Exprs& ys) {
  if (xs.empty() || xs.size() != ys.size())
    fail(Fault::bad_input, "The data has {} x values and {} y values. Give as many of each, and at least one.",
         xs.size(), ys.size());
  const auto value = [](const Expr& e) {
    return e.is_number() ? e.value().get_d() : is_scalar(e) ? to_double(e) : NAN;
  };
  Curve curve;
  for (size_t i = 0; i < xs.size(); ++i) {
    const Sample& point = curve.samples.emplace_back(Sample{static_cast<double>(i), value(xs[i]), value(ys[i])});
    if (!std::isfinite(point.x + point.y)) fail(Fault::bad_input, "Point {} is not a pair of real numbers.", i + 1);
  }
  return curve;
}

Curve as_points(const Expr& pairs) {
  const auto is_pair = [](const Expr& e) { return e.is_list() && e.size() == 2; };
  if (pairs.is_list() && std::ranges::all_of(pairs.args(), is_pair)) {
    return as_points(mapped(pairs.args(), [](const Expr& pair) { return pair[0]; }),
                     mapped(pairs.args(), [](const Expr& pair) { return pair[1]; }));
  }
  if (!is_pair(pairs) || !pairs[0].is_list() || !pairs[1].is_list())
    fail(Fault::bad_input, "Give data as [[x1, y1], [x2, y2], ...], or as [xs, ys].");
  return as_points(pairs[0].args(), pairs[1].args());
}

Expr right_side(const Expr& e) { return e.is_call("=") && (e[0].is(Kind::symbol) || is_unknown(e[0])) ? e[1] : e; }

void Chart::add_function(const Expr& f, const Expr& variable, PlotRange range) {
  if (is_numerical_solution(f)) return add_solution(f, variable, range);
  if (!is_scalar(f)) fail(Fault::bad_input, "A curve is a formula. For an equation or a region, try plot_implicit.");
  if (has_opaque_part(f)) fail(Fault::unable, "{} holds a function that is not known. Define it first.", quote(f));
  const auto [from, to] = x.places_of(range);
  const Expr place = x.is_logarithmic() ? fresh_symbol() : variable;
  const Expr height = substitute(f, variable, x.value_at(place));
  Curve curve = sample_curve(place, height, place, from, to);
  description.push_back(fmt::format("{}: {}", label_text(f), features_of(height, place, curve, {from, to}, x, y)));
  if (y.is_logarithmic()) {
    if (extent(curve, &Sample::y).first < 0) description.back() += "; its negative values are not drawn";
    curve = sample_curve(place, y.place_of(height), place, from, to);
  }
  add_trace(std::move(curve), label_text(f), Mark::line);
}

void Chart::add_solution(const Expr& solution, const Expr& variable, PlotRange range) {
  const SampledSolution sampled = x.is_logarithmic() ? sampled_by_decades(solution, variable, range, x)
                                                     : sample_solution(solution, variable, range.first, range.second);
  for (const SampledSolution::Function& function : sampled.functions) {
    Curve curve;
    for (size_t k = 0; k < sampled.places.size(); ++k)
      curve.samples.push_back({sampled.places[k], sampled.places[k], function.values[k]});
    description.push_back(fmt::format("{}: {}", function.label, features_of_samples(curve)));
    add_data(curve, function.label, Mark::line);
  }
  description.insert(description.end(), sampled.remarks.begin(), sampled.remarks.end());
}

void Chart::add_overlay(const Expr& curves, PlotRange range) {
  const Expr formulas = list(mapped(curves.is_list() ? curves.args() : Exprs{curves}, right_side));
  const Exprs symbols = symbols_of(formulas);
  if (symbols.size() > 1)
    fail(Fault::bad_input, "The curves may have one variable, and have {}. Give the others values.",
         quote(list(symbols)));
  for (const Expr& f : formulas_to_draw(formulas, symbols))
    add_function(f, symbols.empty() ? fresh_symbol() : symbols[0], range);
}

void Chart::add_data(const Curve& values, const std::string& name, Mark mark) {
  Curve places;
  size_t lost = 0;
  for (const Sample& s : values.samples) {
    const Sample place = {s.t, x.place_of(s.x), y.place_of(s.y)};
    const bool has_place = !std::isnan(place.x + place.y);
    places.samples.push_back(has_place ? place : Sample{s.t, NAN, NAN});
    lost += has_place ? 0 : 1;
  }
  if (lost > 0) description.push_back(fmt::format("Points that are not positive, and so not drawn: {}.", lost));
  add_trace(std::move(places), name, mark);
}

void Chart::add_bars(const std::vector<PlotRange>& sides, const std::vector<double>& heights, std::string name,
                     Mark mark) {
  Curve corners;
  for (size_t k = 0; k < sides.size(); ++k) {
    if (std::isnan(heights[k] + sides[k].first)) continue;
    for (const double side : {sides[k].first, sides[k].second}) corners.samples.push_back({side, side, heights[k]});
  }
  figure.setting("set grid noxtics; unset yzeroaxis");
  add_trace(std::move(corners), std::move(name), mark);
}

bool Chart::is_blank() const {
  return std::ranges::all_of(traces_,
                             [](const Trace& trace) { return std::isinf(extent(trace.places, &Sample::y).first); });
}

PlotRange Chart::view_of(double Sample::*axis) const {
  std::vector<Curve> curves(traces_.size());
  std::ranges::transform(traces_, curves.begin(), &Trace::places);
  if (axis == &Sample::x || std::ranges::none_of(traces_, is_bar, &Trace::mark)) return view_range(curves, axis);
  if (y.is_logarithmic()) {
    const PlotRange view = view_range(curves, axis);
    return {view.first - kDecadesBelowBars, view.second};
  }
  // Bars stand on 0, with no margin beyond it.
  const auto keeps_to = [&curves](double sign) {
    return std::ranges::all_of(curves, [sign](const Curve& curve) {
      return std::ranges::none_of(curve.samples, [sign](const Sample& s) { return sign * s.y < 0; });
    });
  };
  curves.push_back({.samples = {{0, 0, 0}}});
  const PlotRange view = view_range(curves, axis);
  return keeps_to(1) ? PlotRange{0, view.second} : keeps_to(-1) ? PlotRange{view.first, 0} : view;
}

void Chart::draw(const Trace& trace, const std::string& name, PlotRange y_places) {
  const double floor = y.is_logarithmic() ? y_places.first : 0;
  const std::vector<Sample> s =
      trace.mark == Mark::line ? without_flat_steps(trace.places.samples, y_places) : trace.places.samples;
  PlotRows rows;
  for (size_t k = 0; k < s.size(); k += is_bar(trace.mark) ? 2 : 1) {
    // The middle of a bar, and half its width and height.
    rows.push_back(is_bar(trace.mark) ? std::vector{(s[k].x + s[k + 1].x) / 2, (s[k].y + floor) / 2,
                                                    (s[k + 1].x - s[k].x) / 2, std::abs(s[k].y - floor) / 2}
                                      : std::vector{s[k].x, s[k].y});
  }
  figure.series(rows, name,
                trace.mark == Mark::line             ? kLineStyle
                : trace.mark == Mark::bars           ? "boxxyerror fillstyle solid 0.85 noborder"
                : trace.mark == Mark::adjoining_bars ? "boxxyerror fillstyle solid 0.45 border linewidth 1"
                : rows.size() > kMostDiscs           ? "dots"
                : rows.size() > kMostLargeDiscs      ? "points pointtype 7 pointsize 0.6"
                                                     : "points pointtype 7 pointsize 1.1");
}

Candidate Chart::finish(PlotRange x_places) {
  if (is_blank()) fail(Fault::bad_input, "No value is positive, so a logarithmic axis shows nothing. Try abs(...).");
  const PlotRange y_places = y.view(view_of(&Sample::y));
  x.draw(figure, x.view(x_places));
  y.draw(figure, y_places);
  std::vector<std::string> names(traces_.size());
  std::ranges::transform(traces_, names.begin(), &Trace::name);
  names = with_labels(std::move(names), labels);
  for (size_t i = 0; i < traces_.size(); ++i) draw(traces_[i], names[i], y_places);
  if (x.is_logarithmic() || y.is_logarithmic()) {
    description.emplace_back(!y.is_logarithmic()   ? "The x axis is logarithmic."
                             : !x.is_logarithmic() ? "The y axis is logarithmic."
                                                   : "Both axes are logarithmic.");
  }
  if (y.limits()) description.push_back(fmt::format("The picture shows y {}.", y.span_of(*y.limits())));
  return finished(figure, description);
}

}  // namespace reckon
