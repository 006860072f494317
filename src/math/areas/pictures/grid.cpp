// Outlines come from marching squares, with all beyond the frame taken to be outside, so that each one closes.
#include "math/areas/pictures/grid.h"

#include <cmath>
#include "math/arith/enclose.h"
#include "math/term/effort.h"

namespace reckon {
namespace {

// Of a step. It moves inner points off the round numbers, where poles and zeros lie, and off the diagonal.
constexpr double kNudge = 1e-4;
constexpr int kFewestBisections = 3;
constexpr int kMostBisections = 14;
constexpr double kShrunkGap = 0.25;  // The gap between the values falls so far only if the function is continuous.

using GridNode = std::array<int, 2>;
using GridEdge = std::array<GridNode, 2>;  // From its node inside to its node outside.

bool is_on_grid(const Grid& grid, const GridNode& node) {
  return std::min(node[0], node[1]) >= 0 && std::max(node[0], node[1]) <= grid.steps;
}

Crossing crossing_on(const Grid& grid, const GridEdge& edge, double level) {
  const std::vector<double>& from = grid.at(edge[0][0], edge[0][1]);
  Spot inside = {from[0], from[1]};
  if (!is_on_grid(grid, edge[1])) return {inside, inside, inside, Crossing::Cause::frame};
  const std::vector<double>& to = grid.at(edge[1][0], edge[1][1]);
  Spot outside = {to[0], to[1]};
  double high = from[2];
  double low = to[2];
  const auto between = [&](double share) {
    return Spot{std::lerp(inside[0], outside[0], share), std::lerp(inside[1], outside[1], share)};
  };
  double first_gap = high - low;
  for (int round = 1; round <= kMostBisections; ++round) {
    const Spot middle = between(0.5);
    const double value = grid.f(middle);
    (value >= level ? inside : outside) = middle;
    (value >= level ? high : low) = value;
    if (std::isnan(first_gap)) first_gap = high - low;
    if (round >= kFewestBisections && high - low < kShrunkGap * first_gap)
      return {between((high - level) / (high - low)), inside, outside, Crossing::Cause::level};
  }
  return {between(0.5), inside, outside, Crossing::Cause::leap};
}

}  // namespace

PlaneFunction Rectangle::function(const Expr& f) const {
  return [f, variables = Exprs{x, y}](const Spot& spot) { return real_value(f, variables, {spot[0], spot[1]}); };
}

bool Rectangle::bounds(const Expr& f) const {
  const auto ball = [](PlotRange range) { return Ball::between(Ball(range.first), Ball(range.second)); };
  return enclose(f, {{x, ball(xs)}, {y, ball(ys)}}).finite();
}

std::string Rectangle::text() const {
  return fmt::format("for {} {} and {} {}", x.name(), span_text(xs), y.name(), span_text(ys));
}

bool Rectangle::frame(Figure& figure) const {
  figure.range("x", xs);
  figure.range("y", ys);
  return keep_shapes(figure, xs, ys);
}

Grid::Grid(const Rectangle& rectangle, PlaneFunction f, int steps) : f(std::move(f)), steps(steps) {
  const auto place = [steps](PlotRange range, int k, double nudge) {
    return std::lerp(range.first, range.second, (k + (k % steps == 0 ? 0 : nudge)) / steps);
  };
  for (int i = 0; i <= steps; ++i) {
    for (int j = 0; j <= steps; ++j) {
      const Spot spot = {place(rectangle.xs, i, kNudge), place(rectangle.ys, j, 2 * kNudge)};
      points.push_back({spot[0], spot[1], this->f(spot)});
    }
  }
}

std::vector<Outline> outlines_above(const Grid& grid, double level) {
  const auto is_inside = [&](const GridNode& node) {
    return is_on_grid(grid, node) && grid.at(node[0], node[1])[2] >= level;
  };
  // Going round a cell to the left, an outline leads from the edge that leaves the region to the one that enters it.
  std::map<GridEdge, GridEdge> next;
  for (int i = -1; i <= grid.steps; ++i) {
    check_effort();
    for (int j = -1; j <= grid.steps; ++j) {
      const std::array<GridNode, 4> corners = {{{i, j}, {i + 1, j}, {i + 1, j + 1}, {i, j + 1}}};
      for (size_t k = 0; k < 4; ++k) {
        if (!is_inside(corners.at(k)) || is_inside(corners.at((k + 1) % 4))) continue;
        size_t first = k;
        while (is_inside(corners.at((first + 3) % 4))) first = (first + 3) % 4;
        next[{corners.at(k), corners.at((k + 1) % 4)}] = {corners.at(first), corners.at((first + 3) % 4)};
      }
    }
  }
  std::vector<Outline> outlines;
  while (!next.empty()) {
    Outline& outline = outlines.emplace_back();
    for (auto link = next.extract(next.begin()); link; link = next.extract(link.mapped()))
      outline.push_back(crossing_on(grid, link.key(), level));
    outline.push_back(outline.front());
  }
  return outlines;
}

// Each outline is reached from the one before it and left the same way, which adds no area.
PlotRows as_polygon(const std::vector<Outline>& outlines) {
  PlotRows rows;
  for (const Outline& outline : outlines) {
    for (const Crossing& each : outline) rows.push_back({each.place[0], each.place[1]});
  }
  for (auto outline = outlines.rbegin(); outline != outlines.rend(); ++outline)
    rows.push_back({outline->front().place[0], outline->front().place[1]});
  return rows;
}

PlotRows as_lines(const std::vector<Outline>& outlines,
                  const std::function<bool(const Crossing&, const Crossing&)>& is_wanted) {
  PlotRows rows;
  for (const Outline& outline : outlines) {
    bool is_drawing = false;
    for (size_t k = 1; k < outline.size(); ++k) {
      const bool was_drawing = std::exchange(is_drawing, is_wanted(outline[k - 1], outline[k]));
      if (!is_drawing) continue;
      if (!was_drawing) rows.insert(rows.end(), {{NAN}, {outline[k - 1].place[0], outline[k - 1].place[1]}});
      rows.push_back({outline[k].place[0], outline[k].place[1]});
    }
  }
  return rows;
}

PlotRows level_lines(const std::vector<Outline>& outlines) {
  return as_lines(outlines, [](const Crossing& a, const Crossing& b) {
    return a.cause == Crossing::Cause::level && b.cause == Crossing::Cause::level;
  });
}

}  // namespace reckon
