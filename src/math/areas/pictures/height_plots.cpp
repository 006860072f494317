// Pictures of a formula in two variables: as a surface, and as a map of its levels.
#include <cmath>
#include "base/text.h"
#include "math/areas/pictures/grid.h"
#include "math/arith/enclose.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr int kSurfaceSteps = 60;     // A finer mesh would hide the colours.
constexpr size_t kOutlierShare = 20;  // One sample in so many, at each end, may be near a pole.
// How far past the rest such samples are shown:
constexpr double kSpreadsOfSurface = 10;
constexpr double kSpreadsOfLevels = 1;
constexpr long kMostLevels = 50;
constexpr size_t kMostNamedLevels = 20;  // On the bar of colours.
constexpr double kFlatness = 1e-12;      // Values that differ by this share of their size are one, rounded.

// The real samples, from the lowest up.
struct Heights {
  explicit Heights(const Grid& grid) : real(grid.points) {
    is_partial = std::erase_if(real, [](const std::vector<double>& p) { return std::isnan(p[2]); }) > 0;
    std::ranges::sort(real, {}, [](const std::vector<double>& p) { return p[2]; });
  }

  PlotRange all() const { return {real.front()[2], real.back()[2]}; }
  PlotRange bulk() const {
    return {real[real.size() / kOutlierShare][2], real[real.size() - 1 - real.size() / kOutlierShare][2]};
  }
  double spread() const { return bulk().second - bulk().first; }
  PlotRange within(double spreads) const {
    if (spread() == 0) return all();
    return {std::max(all().first, bulk().first - spreads * spread()),
            std::min(all().second, bulk().second + spreads * spread())};
  }

  std::string text(const Rectangle& rectangle) const {
    const auto near = [](double place, double width) {
      return std::abs(place) < width / kOutlineSteps / 10 ? 0 : place;
    };
    const auto sample = [&](const std::vector<double>& p) {
      return fmt::format("{} near ({:.3g}, {:.3g})", rounded_text(p[2], spread()), near(p[0], rectangle.width()),
                         near(p[1], rectangle.height()));
    };
    return fmt::format("Lowest sample {}; highest {}{}", sample(real.front()), sample(real.back()),
                       is_partial ? "; not real in places" : "");
  }

  PlotRows real;
  bool is_partial;
};

std::vector<double> levels_of(const ContourPlot& q, const Rectangle& rectangle, const Heights& heights) {
  std::vector<double> levels;
  if (q.levels.is_list()) {
    in_range(static_cast<long>(q.levels.size()), 1, kMostLevels);
    for (const Expr& level : q.levels.args()) {
      levels.push_back(is_scalar(level) ? to_double(level) : NAN);
      if (!std::isfinite(levels.back())) fail(Fault::bad_input, "The level {} is not a real number.", quote(level));
    }
    std::ranges::sort(levels);
    levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
    return levels;
  }
  if (!q.levels.is_integer()) fail(Fault::bad_input, "'levels' is a count, or a list of values.");
  const long count = in_range(q.levels.integer(), 1, kMostLevels);
  const auto [low, high] = rectangle.bounds(q.expr) ? heights.all() : heights.within(kSpreadsOfLevels);
  if (high - low <= kFlatness * std::abs(high)) return {};
  // A level at the very top or bottom has no curve.
  const double margin = (high - low) / kOutlineSteps;
  levels = round_values({low + margin, high - margin}, static_cast<double>(count));
  return levels.empty() ? std::vector{(low + high) / 2} : levels;
}

template <typename Plot>
Check test_heights(const Plot& q, const Candidate& answer) {
  if (answer.has_value()) return drawn_from_samples();
  return test_nothing_to_draw({list({q.expr})}, {{q.x, q.x_lower, q.x_upper}, {q.y, q.y_lower, q.y_upper}});
}

}  // namespace

Candidate by_grid_of_heights(const SurfacePlot& q) {
  formulas_to_draw(q.expr, {q.x, q.y});
  const Rectangle rectangle(q);
  const Grid grid(rectangle, rectangle.function(q.expr), kSurfaceSteps);
  const Heights heights(grid);
  if (heights.real.empty()) return nothing_to_draw();
  const PlotRange zs = heights.spread() > 0 ? heights.within(kSpreadsOfSurface)
                                            : PlotRange{heights.all().first - 1, heights.all().second + 1};
  PlotRows rows;
  for (const std::vector<double>& p : grid.points) {
    rows.push_back(p);
    if (rows.size() % (grid.steps + 2) == static_cast<size_t>(grid.steps) + 1) rows.push_back({NAN});
  }
  Figure figure = labelled(q, q.x.name(), q.y.name());
  if (!q.title) figure.label("", label_text(q.expr));
  figure.setting(kFrameOfSpace);
  figure.setting("set pm3d depthorder border linecolor '#60000000' linewidth 0.3");
  figure.setting(kPalette);
  for (const auto& [axis, bounds] : {std::pair("x", rectangle.xs), {"y", rectangle.ys}, {"z", zs}, {"cb", zs}})
    figure.range(axis, bounds);
  figure.layer(rows, "pm3d");
  return finished(
      figure, {fmt::format("Surface of {} {}.", label_text(q.expr), rectangle.text()), heights.text(rectangle)}, true);
}

// Each band of colour is painted over those below it, and the bar gives each the same height.
Candidate by_filling_levels(const ContourPlot& q) {
  formulas_to_draw(q.expr, {q.x, q.y});
  const Rectangle rectangle(q);
  const Grid grid(rectangle, rectangle.function(q.expr), kOutlineSteps);
  const Heights heights(grid);
  if (heights.real.empty()) return nothing_to_draw();
  const std::vector<double> levels = levels_of(q, rectangle, heights);
  Figure figure = labelled(q, q.x.name(), q.y.name());
  if (!q.title) figure.label("", label_text(q.expr));
  figure.setting(kPalette);
  figure.setting(fmt::format("set palette maxcolors {}; set border 15; unset grid; unset zeroaxis", levels.size() + 1));
  figure.range("cb", {0, levels.size() + 1});
  rectangle.frame(figure);
  PlotRows lines;
  std::vector<Tick> ticks;
  std::vector<std::string> texts;
  std::vector<std::string> absent;
  for (size_t band = 0; band <= levels.size(); ++band) {
    const std::vector<Outline> outlines = outlines_above(grid, band == 0 ? -HUGE_VAL : levels[band - 1]);
    if (!outlines.empty())
      figure.layer(as_polygon(outlines),
                   fmt::format("filledcurves closed fillstyle solid noborder fillcolor palette cb {}.5", band));
    if (band == 0) continue;
    const PlotRows own = level_lines(outlines);
    lines.insert(lines.end(), own.begin(), own.end());
    texts.push_back(rounded_text(levels[band - 1], q.levels.is_list() ? 0 : levels.back() - levels.front()));
    if (own.empty()) absent.push_back(texts.back());
    const bool is_named = (band - 1) % (1 + (levels.size() - 1) / kMostNamedLevels) == 0;
    ticks.push_back({static_cast<double>(band), is_named ? texts.back() : ""});
  }
  if (!lines.empty()) figure.layer(lines, "lines linewidth 0.9 linecolor '#50000000'");
  if (ticks.empty()) figure.setting("unset colorbox");
  if (!ticks.empty()) figure.ticks("cb", ticks);
  return finished(figure, {fmt::format("Contours of {} {}.", label_text(q.expr), rectangle.text()),
                           texts.empty() ? "The samples are all alike."
                                         : fmt::format("Levels: {}{}.", join(texts, ", "),
                                                       listed("no curve was found for", absent)),
                           heights.text(rectangle)});
}

Check test_surface_plot(const SurfacePlot& q, const Candidate& answer) { return test_heights(q, answer); }

Check test_contour_plot(const ContourPlot& q, const Candidate& answer) { return test_heights(q, answer); }

}  // namespace reckon
