// Pictures of functions and of parametric curves.
#include "math/areas/numerical/sampled_solution.h"
#include "math/areas/pictures/chart.h"

namespace reckon {
namespace {

constexpr PlotRange kUsualLogarithmicRange = {0.01, 100};

// Formulas, and lists of points.
Exprs series_of(const FunctionPlot& q) {
  Exprs items;
  for (const Expr& item : q.exprs.is_list() && !is_matrix(q.exprs) ? q.exprs.args() : Exprs{q.exprs}) {
    const bool is_data = item.is_list() && !item.has_symbols() && item.size() > 0 && item[0].is_list();
    if (item.is_list() && !is_data)
      fail(Fault::bad_input,
           "plot takes formulas, and data as [[x1, y1], [x2, y2], ...]. For [x(t), y(t)], try plot_parametric.");
    items.push_back(right_side(item));
  }
  if (q.data) items.push_back(q.data->is_list() ? *q.data : list({*q.data}));
  return formulas_to_draw(list(items), {q.var});
}

// With no bounds given, the limits or the data say where to look.
PlotRange range_of(const FunctionPlot& q, const Exprs& series, const AxisScale& axis) {
  if (q.argument("lower").written || q.argument("upper").written) return plot_range(q.lower, q.upper);
  if (axis.limits()) return *axis.limits();
  Curve places;
  for (const Expr& item : series) {
    for (const Sample& s : item.is_list() ? as_points(item).samples : std::vector<Sample>())
      places.samples.push_back({0, axis.place_of(s.x), axis.place_of(s.x)});
  }
  if (std::isinf(extent(places, &Sample::x).first))
    return axis.is_logarithmic() ? kUsualLogarithmicRange : plot_range(q.lower, q.upper);
  const PlotRange view = view_range({places}, &Sample::x);
  return {axis.value_at(view.first), axis.value_at(view.second)};
}

size_t dimension_of_path(const Expr& path) {
  if (is_numerical_solution(path)) return path[1].is_list() ? path[1].size() : 1;
  return path.is_list() && std::ranges::all_of(path.args(), is_scalar) ? path.size() : 0;
}

Exprs paths_of(const ParametricPlot& q) {
  const bool is_several =
      q.exprs.is_list() && (is_matrix(q.exprs) || std::ranges::any_of(q.exprs.args(), is_numerical_solution));
  Exprs paths = formulas_to_draw(is_several ? q.exprs : list({q.exprs}), {q.var});
  const size_t dimension = dimension_of_path(paths[0]) == 3 ? 3 : 2;
  if (!std::ranges::all_of(paths, [dimension](const Expr& e) { return dimension_of_path(e) == dimension; })) {
    fail(Fault::bad_input,
         "Give [x(t), y(t)], [x(t), y(t), z(t)] or ndsolve in two or three functions, or a list of curves of one "
         "dimension. For graphs of functions, try plot(...).");
  }
  return paths;
}

Exprs radii_of(const PolarPlot& q) {
  Exprs radii =
      formulas_to_draw(list(mapped(q.exprs.is_list() ? q.exprs.args() : Exprs{q.exprs}, right_side)), {q.var});
  if (!std::ranges::all_of(radii, is_scalar) || std::ranges::any_of(radii, is_numerical_solution))
    fail(Fault::bad_input, "Give the radius as a formula in {}, or a list of such formulas.", q.var.name());
  return radii;
}

void describe_path(Chart& chart, const std::string& name, const Curve& places) {
  const auto span = [&places](const AxisScale& axis, double Sample::*coordinate) {
    const PlotRange range = extent(places, coordinate);
    return axis.is_logarithmic() ? axis.span_at(range) : rough_span(range);
  };
  chart.description.push_back(
      std::isinf(extent(places, &Sample::y).first) ? name + ": no point can be drawn"
      : !places.poles.empty() && !chart.x.is_logarithmic() && !chart.y.is_logarithmic()
          ? name + ": unbounded"
          : fmt::format("{}: x {}; y {}", name, span(chart.x, &Sample::x), span(chart.y, &Sample::y)));
}

void add_orbit(Chart& chart, const ParametricPlot& q, const Expr& solution, PlotRange range) {
  const SampledSolution sampled = sample_solution(solution, q.var, range.first, range.second);
  const auto& functions = sampled.functions;
  Curve places;
  for (size_t k = 0; k < sampled.places.size(); ++k) {
    const Sample s = {sampled.places[k], chart.x.place_of(functions[0].values[k]),
                      chart.y.place_of(functions[1].values[k])};
    places.samples.push_back(std::isnan(s.x + s.y) ? Sample{s.t, NAN, NAN} : s);
  }
  chart.figure.label("x", q.xlabel.value_or(functions[0].label));
  chart.figure.label("y", q.ylabel.value_or(functions[1].label));
  const std::string name = fmt::format("[{}, {}]", functions[0].label, functions[1].label);
  describe_path(chart, name, places);
  chart.description.insert(chart.description.end(), sampled.remarks.begin(), sampled.remarks.end());
  chart.add_trace(std::move(places), name, Mark::line);
}

bool is_linear(const Chart& chart) { return !chart.x.is_logarithmic() && !chart.y.is_logarithmic(); }

void add_path(Chart& chart, const Expr& path, const std::string& name, const Expr& t, PlotRange range) {
  Curve places = sample_curve(chart.x.place_of(path[0]), chart.y.place_of(path[1]), t, range.first, range.second);
  describe_path(chart, name, places);
  chart.add_trace(std::move(places), name, Mark::line);
}

Candidate finish_paths(Chart& chart) {
  if (chart.is_blank() && is_linear(chart)) return nothing_to_draw();
  const PlotRange xs = chart.view_of(&Sample::x);
  if (is_linear(chart)) keep_shapes(chart.figure, chart.x.view(xs), chart.y.view(chart.view_of(&Sample::y)));
  return chart.finish(xs);
}

}  // namespace

Candidate by_tracing_functions(const FunctionPlot& q) {
  const std::string& name = q.var.name();
  const Exprs series = series_of(q);
  Chart chart(q, name, name == "y" ? "f(y)" : "y");
  const PlotRange range = range_of(q, series, chart.x);
  const PlotRange places = chart.x.places_of(range);
  chart.description.push_back(fmt::format("Plot for {} {}.", name, chart.x.span_of(range)));
  for (const Expr& item : series) {
    if (!item.is_list()) {
      chart.add_function(item, q.var, range);
      continue;
    }
    const Curve points = as_points(item);
    const auto outside =
        std::ranges::count_if(points.samples, [&](const Sample& s) { return s.x < range.first || s.x > range.second; });
    chart.description.push_back(fmt::format("Data of {} points: x {}; y {}{}", points.samples.size(),
                                            chart.x.span_of(extent(points, &Sample::x)),
                                            chart.y.span_of(extent(points, &Sample::y)),
                                            outside > 0 ? fmt::format("; outside the range: {}", outside) : ""));
    chart.add_data(points, "data", Mark::points);
  }
  return chart.is_blank() && is_linear(chart) ? nothing_to_draw() : chart.finish(places);
}

Check test_function_plot(const FunctionPlot& q, const Candidate& answer) {
  if (answer.has_value()) return drawn_from_samples();
  const Exprs series = series_of(q);
  const PlotRange range = range_of(q, series, {"x", q.xscale, q.xlim});
  return test_nothing_to_draw(mapped(series, [](const Expr& f) { return list({f}); }),
                              {{q.var, Rational(range.first), Rational(range.second)}});
}

Candidate by_tracing_paths(const ParametricPlot& q) {
  const Exprs paths = paths_of(q);
  if (dimension_of_path(paths[0]) == 3) return by_tracing_in_space(q, paths);
  const PlotRange range = plot_range(q.lower, q.upper);
  Chart chart(q, "x", "y");
  chart.description.push_back(fmt::format("Parametric plot for {} {}.", q.var.name(), span_text(range)));
  for (const Expr& path : paths) {
    if (is_numerical_solution(path)) {
      add_orbit(chart, q, path, range);
    } else {
      add_path(chart, path, label_text(path), q.var, range);
    }
  }
  return finish_paths(chart);
}

Candidate by_tracing_radii(const PolarPlot& q) {
  const PlotRange range = plot_range(q.lower, q.upper);
  Chart chart(q, "x", "y");
  chart.description.push_back(fmt::format("Polar plot for {} {}.", q.var.name(), span_text(range)));
  for (const Expr& r : radii_of(q))
    add_path(chart, list({r * cos(q.var), r * sin(q.var)}), "r = " + label_text(r), q.var, range);
  return finish_paths(chart);
}

Check test_polar_plot(const PolarPlot& q, const Candidate& answer) {
  if (answer.has_value()) return drawn_from_samples();
  return test_nothing_to_draw(mapped(radii_of(q), [](const Expr& r) { return list({r}); }),
                              {{q.var, q.lower, q.upper}});
}

Check test_parametric_plot(const ParametricPlot& q, const Candidate& answer) {
  return answer.has_value() ? drawn_from_samples() : test_nothing_to_draw(paths_of(q), {{q.var, q.lower, q.upper}});
}

}  // namespace reckon
