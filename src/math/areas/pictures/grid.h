// A rectangle of two variables, values on a grid over it, and the outlines of the regions that they show.
#pragma once

#include "math/areas/pictures/drawing.h"

namespace reckon {

constexpr int kOutlineSteps = 220;  // A cell is then about three pixels wide.

using Spot = std::array<double, 2>;
using PlaneFunction = std::function<double(const Spot&)>;  // NaN where it has no real value.

struct Rectangle {
  template <typename Subject>
  explicit Rectangle(const OnRectangle<Subject>& q)
      : x(q.x), y(q.y), xs(plot_range(q.x_lower, q.x_upper)), ys(plot_range(q.y_lower, q.y_upper)) {
    if (x == y) fail(Fault::bad_input, "Give two different variables.");
  }

  double width() const { return xs.second - xs.first; }
  double height() const { return ys.second - ys.first; }
  PlaneFunction function(const Expr& f) const;
  bool bounds(const Expr& f) const;  // Whether an enclosure shows that it has no pole here.
  std::string text() const;          // "for x from 0 to 1 and y from 0 to 1".
  bool frame(Figure& figure) const;  // Sets the ranges, and says whether they have one scale.

  Expr x;
  Expr y;
  PlotRange xs;
  PlotRange ys;
};

struct Grid {
  Grid(const Rectangle& rectangle, PlaneFunction f, int steps);
  const std::vector<double>& at(int i, int j) const { return points[i * (steps + 1) + j]; }

  PlaneFunction f;
  int steps;
  PlotRows points;  // Each is x, y and the value.
};

// Where an outline crosses a line of the grid.
struct Crossing {
  enum class Cause : std::uint8_t { level, leap, frame };  // A leap is a jump, a pole or the edge of the domain.
  Spot place;
  Spot inside;  // These two are very near it.
  Spot outside;
  Cause cause;
};
using Outline = std::vector<Crossing>;  // It is closed, and has the region on its left.

std::vector<Outline> outlines_above(const Grid& grid, double level);  // Of where the value is at least that.
PlotRows as_polygon(const std::vector<Outline>& outlines);            // One that fills the region, and not its holes.
// The stretches between neighbours that are wanted.
PlotRows as_lines(const std::vector<Outline>& outlines,
                  const std::function<bool(const Crossing&, const Crossing&)>& is_wanted);
PlotRows level_lines(const std::vector<Outline>& outlines);

}  // namespace reckon
