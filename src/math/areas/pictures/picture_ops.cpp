// Each picture comes with a description in words, since some models cannot see images.
#include <cmath>

#include "base/text.h"
#include "math/areas/pictures/curve.h"
#include "math/areas/pictures/figure.h"
#include "math/areas/pictures/ops.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/matrix.h"
#include "math/arith/real_roots.h"
#include "math/language/legacy.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

using Rows = std::vector<std::vector<double>>;
using Bounds = std::pair<double, double>;
constexpr size_t kMostCurves = 20;
constexpr size_t kMostListed = 8;
constexpr const char* kLine = "lines linewidth 2.2";

std::string number(double value, double scale = 0) {
  // A value far from 0 needs more digits to be placed within its range.
  const double extra = scale > 0 ? std::clamp(std::log10(std::abs(value) / scale), 0.0, 10.0) : 0;
  return fmt::format("{:.{}g}", std::abs(value) < 1e-5 * scale ? 0 : value, 5 + static_cast<int>(extra));
}
std::string span(Bounds b) {
  return fmt::format("from {} to {}", number(b.first, b.second - b.first), number(b.second, b.second - b.first));
}
// Samples fall a little short of a curve's true extent.
std::string rough_span(Bounds b) {
  const double unit = std::pow(10, std::floor(std::log10(b.second - b.first)) - 3);
  return span(unit > 0 ? Bounds{std::round(b.first / unit) * unit, std::round(b.second / unit) * unit} : b);
}

Bounds bounds_at(const Args& a, size_t index) {
  const Bounds bounds = {to_double(a[index]), to_double(a[index + 1])};
  if (!(bounds.first < bounds.second) || !std::isfinite(bounds.second - bounds.first))
    fail(Fault::bad_input, "A range needs two finite numbers, the lower one first.");
  return bounds;
}

Exprs formulas_of(const Expr& e, const Exprs& variables) {
  Exprs formulas = e.is_list() ? e.args() : Exprs{e};
  if (formulas.empty() || formulas.size() > kMostCurves)
    fail(formulas.empty() ? Fault::bad_input : Fault::too_large, "A picture holds 1 to {} curves.", kMostCurves);
  for (const Expr& symbol : symbols_of(e)) {
    if (std::ranges::count(variables, symbol) == 0)
      fail(Fault::bad_input, "{} has no value. Give it one with 'vars'.", symbol.name());
  }
  return formulas;
}

// The last three parameters of every picture.
Figure labelled(const Args& a, const std::string& x, const std::string& y) {
  const size_t first = a.values.size() - 3;
  Figure figure;
  figure.label("", a.has(first) ? a[first].name() : "");
  figure.label("x", a.has(first + 1) ? a[first + 1].name() : x);
  figure.label("y", a.has(first + 2) ? a[first + 2].name() : y);
  return figure;
}

Answer picture(const Figure& figure, const std::vector<std::string>& description, bool three_dimensional = false) {
  Answer answer = checked(Expr::text(join(description, "\n")),
                          unchecked("a picture is drawn from samples, and may miss narrow features"));
  answer.picture = figure.script(three_dimensional);
  return answer;
}

std::string listed(std::string_view what, std::vector<std::string> items) {
  if (items.size() > kMostListed) {
    const size_t more = items.size() - kMostListed;
    items.resize(kMostListed);
    items.push_back(fmt::format("and at least {} more", more));
  }
  return items.empty() ? "" : fmt::format("; {} {}", what, join(items, ", "));
}

Bounds extent(const Curve& curve, double Sample::*axis) {
  Bounds bounds = {HUGE_VAL, -HUGE_VAL};
  for (const Sample& s : curve.samples) {
    if (!std::isnan(s.y)) bounds = {std::min(bounds.first, s.*axis), std::max(bounds.second, s.*axis)};
  }
  return bounds;
}

std::string describe(const Expr& f, const Expr& x, const Curve& curve, Bounds range) {
  Bounds values = extent(curve, &Sample::y);
  if (values.first > values.second) return quote(f) + ": not real anywhere here";
  const double width = range.second - range.first;
  const auto numbers = [width](const std::vector<double>& places) {
    std::vector<std::string> texts(places.size());
    std::ranges::transform(places, texts.begin(), [width](double place) { return number(place, width); });
    return texts;
  };
  const auto zeros_of = [&](const Expr& g) {
    std::vector<double> places;
    for (const Ball& root :
         g.has_symbols() ? find_real_roots(g, x, range.first, range.second, 1500).simple : std::vector<Ball>())
      places.push_back(root.to_double());
    return places;
  };
  // The certified search gives up near poles and corners, so what the samples show is added to it.
  const auto merge = [width](std::vector<double> places, const std::vector<double>& seen) {
    for (const double place : seen) {
      if (std::ranges::none_of(places, [&](double known) { return std::abs(known - place) < 1e-4 * width; }))
        places.push_back(place);
    }
    std::ranges::sort(places);
    return places;
  };
  std::vector<double> zeros = merge(zeros_of(f), crossings_in(curve, f, x));
  const Turns seen = turns_in(curve, f, x);
  const std::vector<double> poles = merge(curve.poles, seen.poles);
  std::array<std::vector<std::string>, 2> turns;
  for (const double place : merge(unless_refused([&] { return zeros_of(derivative(f, x)); }), seen.finite)) {
    const double value = real_value(f, {x}, {place});
    const double bend = real_value(f, {x}, {place + 1e-5 * width}) - value;
    if (std::isnan(bend)) continue;
    const bool touches = std::abs(value) <= std::abs(real_value(f, {x}, {place + 1e-9 * width}) - value);
    turns.at(bend < 0 ? 1 : 0).push_back(fmt::format("({}, {})", number(place, width), number(touches ? 0 : value)));
    values = {std::min(values.first, touches ? 0 : value), std::max(values.second, touches ? 0 : value)};
    if (touches) zeros = merge(zeros, {place});
  }
  std::vector<std::string> gaps;
  std::vector<std::string> overflows;
  for (const Bounds& gap : curve.gaps) {
    if (gap.second - gap.first <= 1e-6 * width) continue;
    (enclose(f, {{x, Ball((gap.first + gap.second) / 2)}}).may_be_real() ? overflows : gaps).push_back(span(gap));
  }
  return fmt::format(
      "{}: {}{}{}{}{}{}{}{}", quote(f),
      poles.empty() ? fmt::format("values from {} to {}", number(values.first), number(values.second)) : "unbounded",
      listed("zeros at", numbers(zeros)), listed("local maxima", turns[1]), listed("local minima", turns[0]),
      listed("poles at", numbers(poles)), listed("jumps at", numbers(curve.jumps)), listed("not real", gaps),
      listed("too large to draw", overflows));
}

void draw(Figure& figure, const std::vector<Curve>& curves, const Exprs& names) {
  if (std::ranges::all_of(curves, [](const Curve& c) { return std::isinf(extent(c, &Sample::y).first); })) {
    fail(Fault::undefined, "It has no real value on this range. Try re(...), abs(...) or another range.");
  }
  figure.range("y", view_range(curves, &Sample::y));
  for (size_t i = 0; i < curves.size(); ++i) {
    Rows rows;
    for (const Sample& s : curves[i].samples) rows.push_back({s.x, s.y});
    figure.series(rows, quote(names[i]), kLine);
  }
}

Answer plot(const Args& a) {
  const Expr& x = a[1];
  const Bounds range = bounds_at(a, 2);
  const Exprs formulas = mapped(formulas_of(a[0], {x, Expr::symbol("y")}),
                                [](const Expr& f) { return f.is_call("=") && f[0].is(Kind::symbol) ? f[1] : f; });
  std::vector<Curve> curves;
  std::vector<std::string> description = {fmt::format("Plot for {} {}.", x.name(), span(range))};
  for (const Expr& f : formulas_of(list(formulas), {x})) {
    if (!is_scalar(f)) fail(Fault::bad_input, "plot takes formulas. For an equation, try plot_implicit.");
    curves.push_back(sample_curve(x, f, x, range.first, range.second));
    description.push_back(describe(f, x, curves.back(), range));
  }
  Figure figure = labelled(a, x.name(), x.name() == "y" ? "f(y)" : "y");
  figure.range("x", range);
  draw(figure, curves, formulas);
  return picture(figure, description);
}

Answer plot_parametric(const Args& a) {
  const Bounds range = bounds_at(a, 2);
  const Exprs pairs = formulas_of(is_matrix(a[0]) ? a[0] : list({a[0]}), {a[1]});
  if (!is_matrix(list(pairs)) || pairs[0].size() != 2)
    fail(Fault::bad_input, "Give the curve as [x(t), y(t)], or a list of such pairs.");
  std::vector<Curve> curves;
  std::vector<std::string> description = {fmt::format("Parametric plot for {} {}.", a[1].name(), span(range))};
  for (const Expr& pair : pairs) {
    const Curve& curve = curves.emplace_back(sample_curve(pair[0], pair[1], a[1], range.first, range.second));
    description.push_back(fmt::format("{}: x {}; y {}", quote(pair), rough_span(extent(curve, &Sample::x)),
                                      rough_span(extent(curve, &Sample::y))));
  }
  Figure figure = labelled(a, "x", "y");
  draw(figure, curves, pairs);
  const Bounds xs = view_range(curves, &Sample::x);
  const Bounds ys = view_range(curves, &Sample::y);
  figure.range("x", xs);
  if (std::abs(std::log((xs.second - xs.first) / (ys.second - ys.first))) < 1.5) figure.setting("set size ratio -1");
  return picture(figure, description);
}

// Values on a square grid over the two ranges.
struct Grid {
  Grid(const Args& a, const Expr& f, int steps) : xs(bounds_at(a, 2)), ys(bounds_at(a, 5)), steps(steps) {
    for (int i = 0; i <= steps; ++i) {
      for (int j = 0; j <= steps; ++j) {
        const double x = std::lerp(xs.first, xs.second, (i + 1e-4 * (i % steps == 0 ? 0 : 1)) / steps);
        const double y = std::lerp(ys.first, ys.second, (j + 2e-4 * (j % steps == 0 ? 0 : 1)) / steps);
        points.push_back({x, y, real_value(f, {a[1], a[4]}, {x, y})});
      }
    }
  }
  const std::vector<double>& at(int i, int j) const { return points[i * (steps + 1) + j]; }

  Bounds xs;
  Bounds ys;
  int steps;
  Rows points;
};

// Marching squares. A change of sign across a pole is not a zero: there the value between is larger than the corner's
// of its sign.
Rows zero_segments(const Args& a, const Expr& f) {
  const Grid grid(a, f, 220);
  Rows rows;
  for (int cell = 0; cell < grid.steps * grid.steps; ++cell) {
    const int i = cell / grid.steps;
    const int j = cell % grid.steps;
    const std::array corners = {&grid.at(i, j), &grid.at(i + 1, j), &grid.at(i + 1, j + 1), &grid.at(i, j + 1)};
    Rows crossings;
    for (size_t k = 0; k < 4; ++k) {
      const std::vector<double>& p = *corners.at(k);
      const std::vector<double>& q = *corners.at((k + 1) % 4);
      if (std::isnan(p[2] + q[2]) || (p[2] < 0) == (q[2] < 0)) continue;
      const double share = p[2] / (p[2] - q[2]);
      const std::vector<double> place = {std::lerp(p[0], q[0], share), std::lerp(p[1], q[1], share)};
      const double between = real_value(f, {a[1], a[4]}, place);
      if (std::abs(between) <= std::abs((between < 0) == (p[2] < 0) ? p[2] : q[2]) &&
          std::abs(between) < 0.5 * std::max(std::abs(p[2]), std::abs(q[2])))
        crossings.push_back(place);
    }
    for (size_t k = 0; k + 1 < crossings.size(); k += 2)
      rows.insert(rows.end(), {crossings[k], crossings[k + 1], {NAN}});
  }
  return rows;
}

Answer plot_implicit(const Args& a) {
  Figure figure = labelled(a, a[1].name(), a[4].name());
  const Bounds xs = bounds_at(a, 2);
  const Bounds ys = bounds_at(a, 5);
  std::vector<std::string> description = {
      fmt::format("Implicit plot for {} {} and {} {}.", a[1].name(), span(xs), a[4].name(), span(ys))};
  for (const Expr& e : formulas_of(a[0], {a[1], a[4]})) {
    if (!e.is_call("=") && !is_scalar(e))
      fail(Fault::bad_input, "plot_implicit takes equations. For a region, draw its boundary.");
    Rows rows = zero_segments(a, e.is_call("=") ? e[0] - e[1] : e);
    Curve curve;
    for (const std::vector<double>& row : rows) curve.samples.push_back({0, row[0], row.back()});
    description.push_back(rows.empty()
                              ? quote(e) + ": no change of sign was found here"
                              : fmt::format("{}: {} {}; {} {}", quote(e), a[1].name(), span(extent(curve, &Sample::x)),
                                            a[4].name(), span(extent(curve, &Sample::y))));
    if (rows.empty()) rows.push_back({xs.first, ys.first});
    figure.series(rows, quote(e), kLine);
  }
  figure.range("x", xs);
  figure.range("y", ys);
  if (std::abs(std::log((xs.second - xs.first) / (ys.second - ys.first))) < 1.5) figure.setting("set size ratio -1");
  return picture(figure, description);
}

Answer plot_surface(const Args& a) {
  formulas_of(a[0], {a[1], a[4]});
  const Grid grid(a, a[0], 60);
  Rows real = grid.points;
  std::erase_if(real, [](const std::vector<double>& p) { return std::isnan(p[2]); });
  if (real.empty())
    fail(Fault::undefined, "It has no real value on this range. Try re(...), abs(...) or another range.");
  std::ranges::sort(real, {}, [](const std::vector<double>& p) { return p[2]; });
  const double spread = real[real.size() - 1 - real.size() / 20][2] - real[real.size() / 20][2];
  const double low =
      spread > 0 ? std::max(real.front()[2], real[real.size() / 20][2] - 10 * spread) : real.front()[2] - 1;
  const double high = spread > 0 ? std::min(real.back()[2], real[real.size() - 1 - real.size() / 20][2] + 10 * spread)
                                 : real.back()[2] + 1;
  Rows rows;
  for (const std::vector<double>& p : grid.points) {
    rows.push_back(p);
    if (rows.size() % (grid.steps + 2) == static_cast<size_t>(grid.steps) + 1) rows.push_back({NAN});
  }
  Figure figure = labelled(a, a[1].name(), a[4].name());
  if (!a.has(7)) figure.label("", quote(a[0]));
  figure.setting(
      "set border 895 back; unset zeroaxis; unset key; set xyplane 0; set view 58, 38, 1.05; set grid ztics\n"
      "set tics font ',10'; set pm3d depthorder border linecolor '#60000000' linewidth 0.3\n"
      "set palette defined (0 '#440154', 1 '#3b528b', 2 '#21918c', 3 '#5ec962', 4 '#fde725')");
  for (const auto& [axis, bounds] : {std::pair("x", grid.xs), {"y", grid.ys}, {"z", {low, high}}, {"cb", {low, high}}})
    figure.range(axis, bounds);
  figure.series(rows, "", "pm3d");
  const auto place = [&](const std::vector<double>& p) {
    return fmt::format("{} near ({:.3g}, {:.3g})", number(p[2], spread), p[0], p[1]);
  };
  return picture(figure,
                 {fmt::format("Surface of {} for {} {} and {} {}.", quote(a[0]), a[1].name(), span(grid.xs),
                              a[4].name(), span(grid.ys)),
                  fmt::format("Lowest sample {}; highest {}{}", place(real.front()), place(real.back()),
                              real.size() < grid.points.size() ? "; not real in places" : "")},
                 true);
}

Answer plot_data(const Args& a) {
  Exprs xs = a[0].args();
  Exprs ys = a.has(1) ? a[1].args() : xs;
  const bool pairs = !a.has(1) && is_matrix(a[0]) && a[0][0].size() == 2;
  if (!a[0].is_list() || xs.empty() || xs.size() != ys.size())
    fail(Fault::bad_input, "Give two lists of equal length, one list of values, or a list of [x, y] pairs.");
  Rows rows;
  Curve curve;
  for (size_t i = 0; i < xs.size(); ++i) {
    const Expr& x = pairs ? xs[i][0] : a.has(1) ? xs[i] : Expr(static_cast<long>(i) + 1);
    const auto value = [](const Expr& e) { return e.is_number() ? e.value().get_d() : to_double(e); };
    rows.push_back({value(x), value(pairs ? xs[i][1] : ys[i])});
    if (!std::isfinite(rows.back()[0] + rows.back()[1]))
      fail(Fault::bad_input, "Point {} is not a pair of real numbers.", i + 1);
    curve.samples.push_back({static_cast<double>(i), rows.back()[0], rows.back()[1]});
  }
  const std::string& style = a.word(2, "points lines bars");
  Figure figure = labelled(a, "x", "y");
  Bounds ys_shown = view_range({curve}, &Sample::y);
  if (style == "bars") {
    ys_shown = {std::min(ys_shown.first, 0.0), std::max(ys_shown.second, 0.0)};
    figure.setting("set boxwidth 0.8 relative; set style fill solid 0.85 noborder; set offsets graph 0.03, graph 0.03");
  } else {
    figure.range("x", view_range({curve}, &Sample::x));
  }
  figure.range("y", ys_shown);
  figure.series(rows, "",
                style == "bars"      ? "boxes"
                : style == "lines"   ? kLine
                : rows.size() > 2000 ? "dots"
                                     : "points pointtype 7 pointsize 1.1");
  return picture(figure, {fmt::format("Plot of {} points: x {}; y {}.", rows.size(), span(extent(curve, &Sample::x)),
                                      span(extent(curve, &Sample::y)))});
}

}  // namespace

std::vector<Op> picture_ops() {
  return from_legacy({
      {"plot",
       "exprs:any, var:variable, lower=-10, upper=10, title:word?, xlabel:word?, ylabel:word?",
       "A PNG of one formula or a list of them, and a description: range, zeros, extrema, poles.",
       {{"plot(x^2 - 1, x, -2, 2)", "Plot for x from -2 to 2."}},
       {plot},
       nullptr,
       "draw graph chart visualize function curve"},
      {"plot_parametric",
       "exprs:any, var:variable, lower, upper, title:word?, xlabel:word?, ylabel:word?",
       "A PNG of the curve [x(t), y(t)], or of a list of them.",
       {{"plot_parametric([cos(t), sin(t)], t, 0, 2*pi)", "Parametric plot for t from 0 to 6.2832."}},
       {plot_parametric},
       nullptr,
       "draw polar trajectory"},
      {"plot_implicit",
       "equations:any, x:variable, x_lower, x_upper, y:variable, y_lower, y_upper, title:word?, xlabel:word?, "
       "ylabel:word?",
       "A PNG of the points where an equation holds.",
       {{"plot_implicit(x^2 + y^2 = 1, x, -2, 2, y, -2, 2)", "Implicit plot for x from -2 to 2 and y from -2 to 2."}},
       {plot_implicit},
       nullptr,
       "draw contour level curve"},
      {"plot_surface",
       "expr, x:variable, x_lower, x_upper, y:variable, y_lower, y_upper, title:word?, xlabel:word?, ylabel:word?",
       "A PNG of a function of two variables.",
       {{"plot_surface(x*y, x, -1, 1, y, -1, 1)", "Surface of x*y for x from -1 to 1 and y from -1 to 1."}},
       {plot_surface},
       nullptr,
       "draw 3d"},
      {"plot_data",
       "xs:any, ys:list?, style:word=points, title:word?, xlabel:word?, ylabel:word?",
       "A PNG of data: two lists, one list, or [x, y] pairs. The style is points, lines or bars.",
       {{"plot_data([1, 2, 3], [1, 4, 9])", "Plot of 3 points: x from 1 to 3; y from 1 to 9."}},
       {plot_data},
       nullptr,
       "draw scatter chart bar"},
  });
}

}  // namespace reckon
