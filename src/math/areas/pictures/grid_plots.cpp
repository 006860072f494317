// Pictures of a formula in two variables, from its values on a grid.
#include <cmath>
#include "math/areas/pictures/drawing.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr int kContourSteps = 220;  // A cell is then about three pixels wide.
constexpr int kSurfaceSteps = 60;   // A finer mesh would hide the colours.
// Of a step. It moves inner points off the round numbers, where poles and zeros lie, and off the diagonal.
constexpr double kNudge = 1e-4;
constexpr size_t kOutlierShare = 20;  // One sample in so many, at each end, may be near a pole.
constexpr double kMostSpreads = 10;   // How far past the rest such samples are shown.

// Values on a square grid over the two ranges.
struct Grid {
  template <typename Subject>
  Grid(const OnRectangle<Subject>& q, const Expr& f, int steps)
      : xs(plot_range(q.x_lower, q.x_upper)), ys(plot_range(q.y_lower, q.y_upper)), steps(steps) {
    for (int i = 0; i <= steps; ++i) {
      for (int j = 0; j <= steps; ++j) {
        const double x = std::lerp(xs.first, xs.second, (i + kNudge * (i % steps == 0 ? 0 : 1)) / steps);
        const double y = std::lerp(ys.first, ys.second, (j + 2 * kNudge * (j % steps == 0 ? 0 : 1)) / steps);
        points.push_back({x, y, real_value(f, {q.x, q.y}, {x, y})});
      }
    }
  }
  const std::vector<double>& at(int i, int j) const { return points[i * (steps + 1) + j]; }

  PlotRange xs;
  PlotRange ys;
  int steps;
  PlotRows points;
};

// Marching squares. A change of sign across a pole is not a zero: there the value between is larger than the corner's
// of its sign.
PlotRows zero_segments(const ImplicitPlot& q, const Expr& f) {
  const Grid grid(q, f, kContourSteps);
  PlotRows rows;
  for (int cell = 0; cell < grid.steps * grid.steps; ++cell) {
    const int i = cell / grid.steps;
    const int j = cell % grid.steps;
    const std::array corners = {&grid.at(i, j), &grid.at(i + 1, j), &grid.at(i + 1, j + 1), &grid.at(i, j + 1)};
    PlotRows crossings;
    for (size_t k = 0; k < 4; ++k) {
      const std::vector<double>& p = *corners.at(k);
      const std::vector<double>& next = *corners.at((k + 1) % 4);
      if (std::isnan(p[2] + next[2]) || (p[2] < 0) == (next[2] < 0)) continue;
      const double share = p[2] / (p[2] - next[2]);
      const std::vector<double> place = {std::lerp(p[0], next[0], share), std::lerp(p[1], next[1], share)};
      const double between = real_value(f, {q.x, q.y}, place);
      if (std::abs(between) <= std::abs((between < 0) == (p[2] < 0) ? p[2] : next[2]) &&
          2 * std::abs(between) < std::max(std::abs(p[2]), std::abs(next[2])))
        crossings.push_back(place);
    }
    for (size_t k = 0; k + 1 < crossings.size(); k += 2)
      rows.insert(rows.end(), {crossings[k], crossings[k + 1], {NAN}});
  }
  return rows;
}

}  // namespace

Candidate by_marching_squares(const ImplicitPlot& q) {
  Figure figure = labelled(q, q.x.name(), q.y.name());
  const PlotRange xs = plot_range(q.x_lower, q.x_upper);
  const PlotRange ys = plot_range(q.y_lower, q.y_upper);
  std::vector<std::string> description = {
      fmt::format("Implicit plot for {} {} and {} {}.", q.x.name(), span_text(xs), q.y.name(), span_text(ys))};
  for (const Expr& e : formulas_to_draw(q.equations, {q.x, q.y})) {
    if (!e.is_call("=") && !is_scalar(e))
      fail(Fault::bad_input, "plot_implicit takes equations. For a region, draw its boundary.");
    PlotRows rows = zero_segments(q, e.is_call("=") ? e[0] - e[1] : e);
    Curve curve;
    for (const std::vector<double>& row : rows) curve.samples.push_back({0, row[0], row.back()});
    description.push_back(rows.empty() ? quote(e) + ": no change of sign was found here"
                                       : fmt::format("{}: {} {}; {} {}", quote(e), q.x.name(),
                                                     span_text(extent(curve, &Sample::x)), q.y.name(),
                                                     span_text(extent(curve, &Sample::y))));
    if (rows.empty()) rows.push_back({xs.first, ys.first});
    figure.series(rows, quote(e), kLineStyle);
  }
  figure.range("x", xs);
  figure.range("y", ys);
  keep_shapes(figure, xs, ys);
  return finished(figure, description);
}

Candidate by_grid_of_heights(const SurfacePlot& q) {
  formulas_to_draw(q.expr, {q.x, q.y});
  const Grid grid(q, q.expr, kSurfaceSteps);
  PlotRows real = grid.points;
  std::erase_if(real, [](const std::vector<double>& p) { return std::isnan(p[2]); });
  if (real.empty()) return nothing_to_draw();
  std::ranges::sort(real, {}, [](const std::vector<double>& p) { return p[2]; });
  const double bulk_low = real[real.size() / kOutlierShare][2];
  const double bulk_high = real[real.size() - 1 - real.size() / kOutlierShare][2];
  const double spread = bulk_high - bulk_low;
  const double low = spread > 0 ? std::max(real.front()[2], bulk_low - kMostSpreads * spread) : real.front()[2] - 1;
  const double high = spread > 0 ? std::min(real.back()[2], bulk_high + kMostSpreads * spread) : real.back()[2] + 1;
  PlotRows rows;
  for (const std::vector<double>& p : grid.points) {
    rows.push_back(p);
    if (rows.size() % (grid.steps + 2) == static_cast<size_t>(grid.steps) + 1) rows.push_back({NAN});
  }
  Figure figure = labelled(q, q.x.name(), q.y.name());
  if (!q.title) figure.label("", quote(q.expr));
  figure.setting(
      "set border 895 back; unset zeroaxis; unset key; set xyplane 0; set view 58, 38, 1.05; set grid ztics\n"
      "set tics font ',10'; set pm3d depthorder border linecolor '#60000000' linewidth 0.3\n"
      "set palette defined (0 '#440154', 1 '#3b528b', 2 '#21918c', 3 '#5ec962', 4 '#fde725')");
  for (const auto& [axis, bounds] : {std::pair("x", grid.xs), {"y", grid.ys}, {"z", {low, high}}, {"cb", {low, high}}})
    figure.range(axis, bounds);
  figure.series(rows, "", "pm3d");
  const auto place = [&](const std::vector<double>& p) {
    return fmt::format("{} near ({:.3g}, {:.3g})", rounded_text(p[2], spread), p[0], p[1]);
  };
  return finished(figure,
                  {fmt::format("Surface of {} for {} {} and {} {}.", quote(q.expr), q.x.name(), span_text(grid.xs),
                               q.y.name(), span_text(grid.ys)),
                   fmt::format("Lowest sample {}; highest {}{}", place(real.front()), place(real.back()),
                               real.size() < grid.points.size() ? "; not real in places" : "")},
                  true);
}

Check test_surface_plot(const SurfacePlot& q, const Candidate& answer) {
  if (answer.has_value()) return drawn_from_samples();
  return test_nothing_to_draw({list({q.expr})}, {{q.x, q.x_lower, q.x_upper}, {q.y, q.y_lower, q.y_upper}});
}

}  // namespace reckon
