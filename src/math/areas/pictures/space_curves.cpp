// Pictures of parametric curves in three dimensions.
#include <cmath>
#include "math/areas/numerical/sampled_solution.h"
#include "math/areas/pictures/drawing.h"

namespace reckon {
namespace {

constexpr std::array<const char*, 3> kAxesOfSpace = {"x", "y", "z"};

struct SpaceCurve {
  std::string name;
  PlotRows points = {};  // A row of NaN is a break.
  std::array<Curve, 3> coordinates = {};
  std::vector<std::string> remarks = {};
};

// It has the samples and the breaks that any of its coordinates needs.
SpaceCurve traced_in_space(const Expr& path, const Expr& t, PlotRange range) {
  SpaceCurve curve{label_text(path)};
  std::map<double, bool> breaks;
  for (size_t axis = 0; axis < kAxesOfSpace.size(); ++axis) {
    Curve& own = curve.coordinates.at(axis) = sample_curve(t, path[axis], t, range.first, range.second);
    for (const Sample& s : own.samples) breaks[s.t] |= std::isnan(s.y);
    own.samples.clear();
  }
  for (const auto& [place, is_break] : breaks) {
    std::vector<double> point;
    for (const Expr& coordinate : path.args()) point.push_back(real_value(coordinate, {t}, {place}));
    if (is_break || std::isnan(point[0] + point[1] + point[2])) {
      curve.points.insert(curve.points.end(), 2, {NAN});  // After one alone, gnuplot may weave the parts into a mesh.
      continue;
    }
    for (size_t axis = 0; axis < point.size(); ++axis)
      curve.coordinates.at(axis).samples.push_back({place, place, point[axis]});
    curve.points.push_back(std::move(point));
  }
  return curve;
}

SpaceCurve orbit_in_space(const Expr& solution, const Expr& t, PlotRange range) {
  const SampledSolution sampled = sample_solution(solution, t, range.first, range.second);
  const auto& f = sampled.functions;
  SpaceCurve curve{.name = fmt::format("[{}, {}, {}]", f[0].label, f[1].label, f[2].label), .remarks = sampled.remarks};
  for (size_t k = 0; k < sampled.places.size(); ++k) {
    curve.points.push_back({f[0].values[k], f[1].values[k], f[2].values[k]});
    for (size_t axis = 0; axis < f.size(); ++axis)
      curve.coordinates.at(axis).samples.push_back({sampled.places[k], sampled.places[k], f[axis].values[k]});
  }
  return curve;
}

std::string extents_in_space(const SpaceCurve& curve) {
  if (curve.coordinates[0].samples.empty()) return curve.name + ": no point can be drawn";
  const auto span = [&curve](size_t axis) {
    const Curve& own = curve.coordinates.at(axis);
    return own.poles.empty() ? rough_span(extent(own, &Sample::y)) : "unbounded";
  };
  return fmt::format("{}: x {}; y {}; z {}", curve.name, span(0), span(1), span(2));
}

}  // namespace

Candidate by_tracing_in_space(const ParametricPlot& q, const Exprs& paths) {
  if (q.xscale != "linear" || q.yscale != "linear" || q.xlim || q.ylim)
    fail(Fault::bad_input, "A curve in three dimensions takes no scales or limits.");
  const PlotRange range = plot_range(q.lower, q.upper);
  std::vector<std::string> description = {fmt::format("Curve in space for {} {}.", q.var.name(), span_text(range))};
  std::vector<SpaceCurve> curves;
  std::vector<std::string> names;
  for (const Expr& path : paths) {
    const SpaceCurve& curve =
        curves.emplace_back((is_numerical_solution(path) ? orbit_in_space : traced_in_space)(path, q.var, range));
    names.push_back(curve.name);
    description.push_back(extents_in_space(curve));
    description.insert(description.end(), curve.remarks.begin(), curve.remarks.end());
  }
  const auto is_blank = [](const SpaceCurve& curve) { return curve.coordinates[0].samples.empty(); };
  if (std::ranges::all_of(curves, is_blank)) return nothing_to_draw();
  Figure figure = labelled(q, "x", "y");
  figure.label("z", "z");
  figure.setting(kFrameOfSpace);
  for (size_t axis = 0; axis < kAxesOfSpace.size(); ++axis) {
    std::vector<Curve> along;
    for (const SpaceCurve& curve : curves) along.push_back(curve.coordinates.at(axis));
    figure.range(kAxesOfSpace.at(axis), view_range(along, &Sample::y));
  }
  names = with_labels(names, q.labels);
  for (size_t k = 0; k < curves.size(); ++k) {
    if (!is_blank(curves[k])) figure.series(curves[k].points, names[k], "lines linewidth 1.4");
  }
  return finished(figure, description, true);
}

}  // namespace reckon
