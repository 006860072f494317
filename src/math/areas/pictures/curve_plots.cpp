// Pictures of functions and of parametric curves. The description of a function lists the zeros and turns that a
// certified search finds, and those that only the samples show.
#include <cmath>
#include "base/text.h"
#include "math/areas/pictures/drawing.h"
#include "math/arith/attempt.h"
#include "math/arith/real_roots.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr size_t kMostListed = 8;    // Of each kind of feature, so that a description stays a line or two.
constexpr size_t kRootSteps = 1500;  // Enough for more zeros than are listed.
constexpr int kDigitsOfExtent = 4;   // What samples get right of a curve's extent.
// As shares of the range's width:
constexpr double kSamePlace = 1e-4;     // Places this close are one feature, found twice.
constexpr double kBendStep = 1e-5;      // Far enough from a turn to see which way the curve bends.
constexpr double kTurnError = 1e-9;     // How well a turn is placed. A value that changes more over it is a zero.
constexpr double kNarrowestGap = 1e-6;  // A narrower one is a single point.

// Samples fall a little short of a curve's true extent.
std::string rough_span(PlotRange b) {
  const double unit = std::pow(10, std::floor(std::log10(b.second - b.first)) + 1 - kDigitsOfExtent);
  return span_text(unit > 0 ? PlotRange{std::round(b.first / unit) * unit, std::round(b.second / unit) * unit} : b);
}

std::string listed(std::string_view what, std::vector<std::string> items) {
  if (items.size() > kMostListed) {
    const size_t more = items.size() - kMostListed;
    items.resize(kMostListed);
    items.push_back(fmt::format("and at least {} more", more));
  }
  return items.empty() ? "" : fmt::format("; {} {}", what, join(items, ", "));
}

std::string describe(const Expr& f, const Expr& x, const Curve& curve, PlotRange range) {
  PlotRange values = extent(curve, &Sample::y);
  if (values.first > values.second) return quote(f) + ": not real anywhere here";
  const double width = range.second - range.first;
  const auto numbers = [width](const std::vector<double>& places) {
    std::vector<std::string> texts(places.size());
    std::ranges::transform(places, texts.begin(), [width](double place) { return rounded_text(place, width); });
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
    turns.at(bend < 0 ? 1 : 0)
        .push_back(fmt::format("({}, {})", rounded_text(place, width), rounded_text(touches ? 0 : value)));
    values = {std::min(values.first, touches ? 0 : value), std::max(values.second, touches ? 0 : value)};
    if (touches) zeros = merge(zeros, {place});
  }
  std::vector<std::string> gaps;
  std::vector<std::string> overflows;
  for (const PlotRange& gap : curve.gaps) {
    if (gap.second - gap.first <= kNarrowestGap * width) continue;
    (enclose(f, {{x, Ball((gap.first + gap.second) / 2)}}).may_be_real() ? overflows : gaps).push_back(span_text(gap));
  }
  return fmt::format(
      "{}: {}{}{}{}{}{}{}{}", quote(f),
      poles.empty() ? fmt::format("values from {} to {}", rounded_text(values.first), rounded_text(values.second))
                    : "unbounded",
      listed("zeros at", numbers(zeros)), listed("local maxima", turns[1]), listed("local minima", turns[0]),
      listed("poles at", numbers(poles)), listed("jumps at", numbers(curve.jumps)), listed("not real", gaps),
      listed("too large to draw", overflows));
}

bool is_blank(const Curve& curve) { return std::isinf(extent(curve, &Sample::y).first); }

void draw(Figure& figure, const std::vector<Curve>& curves, const Exprs& names) {
  figure.range("y", view_range(curves, &Sample::y));
  for (size_t i = 0; i < curves.size(); ++i) {
    PlotRows rows;
    for (const Sample& s : curves[i].samples) rows.push_back({s.x, s.y});
    figure.series(rows, quote(names[i]), kLineStyle);
  }
}

// "y = f(x)" is read as f(x).
Exprs functions_of(const FunctionPlot& q) {
  const Exprs written = formulas_to_draw(q.exprs, {q.var, Expr::symbol("y")});
  const auto formula = [](const Expr& f) { return f.is_call("=") && f[0].is(Kind::symbol) ? f[1] : f; };
  Exprs formulas = formulas_to_draw(list(mapped(written, formula)), {q.var});
  if (!std::ranges::all_of(formulas, is_scalar))
    fail(Fault::bad_input, "plot takes formulas. For an equation, try plot_implicit.");
  return formulas;
}

Exprs paths_of(const ParametricPlot& q) {
  Exprs pairs = formulas_to_draw(is_matrix(q.exprs) ? q.exprs : list({q.exprs}), {q.var});
  if (!is_matrix(list(pairs)) || pairs[0].size() != 2)
    fail(Fault::bad_input, "Give the curve as [x(t), y(t)], or a list of such pairs.");
  return pairs;
}

}  // namespace

Candidate by_tracing_functions(const FunctionPlot& q) {
  const Expr& x = q.var;
  const PlotRange range = plot_range(q.lower, q.upper);
  const Exprs formulas = functions_of(q);
  std::vector<Curve> curves;
  std::vector<std::string> description = {fmt::format("Plot for {} {}.", x.name(), span_text(range))};
  for (const Expr& f : formulas) {
    curves.push_back(sample_curve(x, f, x, range.first, range.second));
    description.push_back(describe(f, x, curves.back(), range));
  }
  if (std::ranges::all_of(curves, is_blank)) return nothing_to_draw();
  Figure figure = labelled(q, x.name(), x.name() == "y" ? "f(y)" : "y");
  figure.range("x", range);
  draw(figure, curves, formulas);
  return finished(figure, description);
}

Check test_function_plot(const FunctionPlot& q, const Candidate& answer) {
  if (answer.has_value()) return drawn_from_samples();
  return test_nothing_to_draw(mapped(functions_of(q), [](const Expr& f) { return list({f}); }),
                              {{q.var, q.lower, q.upper}});
}

Candidate by_tracing_paths(const ParametricPlot& q) {
  const PlotRange range = plot_range(q.lower, q.upper);
  const Exprs pairs = paths_of(q);
  std::vector<Curve> curves;
  std::vector<std::string> description = {fmt::format("Parametric plot for {} {}.", q.var.name(), span_text(range))};
  for (const Expr& pair : pairs) {
    const Curve& curve = curves.emplace_back(sample_curve(pair[0], pair[1], q.var, range.first, range.second));
    description.push_back(fmt::format("{}: x {}; y {}", quote(pair), rough_span(extent(curve, &Sample::x)),
                                      rough_span(extent(curve, &Sample::y))));
  }
  if (std::ranges::all_of(curves, is_blank)) return nothing_to_draw();
  Figure figure = labelled(q, "x", "y");
  draw(figure, curves, pairs);
  const PlotRange xs = view_range(curves, &Sample::x);
  const PlotRange ys = view_range(curves, &Sample::y);
  figure.range("x", xs);
  keep_shapes(figure, xs, ys);
  return finished(figure, description);
}

Check test_parametric_plot(const ParametricPlot& q, const Candidate& answer) {
  return answer.has_value() ? drawn_from_samples() : test_nothing_to_draw(paths_of(q), {{q.var, q.lower, q.upper}});
}

}  // namespace reckon
