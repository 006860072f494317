// The curves of equations, and the regions of inequalities. A boundary that a region leaves out is dashed.
#include <cmath>
#include "math/areas/pictures/grid.h"
#include "math/arith/enclose.h"
#include "math/term/print.h"

namespace reckon {
namespace {

bool is_curve(const Expr& e) { return is_scalar(e) || (e.is_call("=") && is_scalar(e[0]) && is_scalar(e[1])); }

// The inequalities of the list are one system, which stands where the first of them does.
Exprs curves_and_regions(const ImplicitPlot& q) {
  Exprs items;
  std::optional<size_t> system;
  for (const Expr& e : formulas_to_draw(q.equations, {q.x, q.y})) {
    const Exprs parts = e.is_list() ? e.args() : Exprs{e};
    if (!is_curve(e) && (!std::ranges::all_of(parts, is_condition) || has_call(e, "="))) {
      fail(Fault::bad_input,
           "{} is neither an equation nor a system of inequalities. Put each equation in the list by itself.",
           quote(e));
    }
    if (is_curve(e) || e.is_list()) {
      items.push_back(e.is_list() ? call("and", parts) : e);
    } else if (system) {
      items[*system] = call("and", {items[*system], e});
    } else {
      system = items.size();
      items.push_back(e);
    }
  }
  return items;
}

// The grid may miss the last cell of a curve, so only the digits of its step are given.
std::string extent_text(const PlotRows& rows, const Rectangle& rectangle) {
  const auto span = [&rows](size_t axis, double size) {
    const double unit = std::pow(10, std::floor(std::log10(size / kOutlineSteps)));
    PlotRange range = {HUGE_VAL, -HUGE_VAL};
    for (const std::vector<double>& row : rows) {
      if (!std::isnan(row[0])) range = {std::min(range.first, row[axis]), std::max(range.second, row[axis])};
    }
    return span_text({std::round(range.first / unit) * unit + 0.0, std::round(range.second / unit) * unit + 0.0});
  };
  return fmt::format("{} roughly {}; {} roughly {}", rectangle.x.name(), span(0, rectangle.width()), rectangle.y.name(),
                     span(1, rectangle.height()));
}

PlotRows or_blank(PlotRows rows, const Rectangle& rectangle) {
  if (rows.empty()) rows.push_back({rectangle.xs.first, rectangle.ys.first});  // gnuplot refuses to draw no data.
  return rows;
}

std::string draw_curve(Figure& figure, const Expr& e, const std::string& name, const Rectangle& rectangle) {
  const Grid grid(rectangle, rectangle.function(e.is_call("=") ? e[0] - e[1] : e), kOutlineSteps);
  const PlotRows rows = level_lines(outlines_above(grid, 0));
  figure.series(or_blank(rows, rectangle), name, kLineStyle);
  return rows.empty() ? "no change of sign was found here" : extent_text(rows, rectangle);
}

// By the shoelace formula.
double area_of(const PlotRows& polygon) {
  double twice = 0;
  for (size_t k = 1; k < polygon.size(); ++k)
    twice += (polygon[k - 1][0] - polygon[k][0]) * (polygon[k - 1][1] + polygon[k][1] - 2 * polygon[0][1]);
  return twice / 2;
}

// The grid misses corners and strips that are thinner than its cells, which errs by up to a cell along the outline.
std::string area_text(const std::vector<Outline>& outlines, const PlotRows& polygon, const Rectangle& rectangle) {
  double rim = 0;
  for (const Outline& outline : outlines) {
    for (size_t k = 1; k < outline.size(); ++k) {
      const Spot& from = outline[k - 1].place;
      const Spot& to = outline[k].place;
      rim += std::hypot((to[0] - from[0]) * rectangle.height(), (to[1] - from[1]) * rectangle.width()) / kOutlineSteps;
    }
  }
  const double area = area_of(polygon);
  return area > rim ? fmt::format("with an area of about {:.3g}", area) : "with an area too thin to measure";
}

std::string draw_region(Figure& figure, const Expr& condition, const std::string& name, const Rectangle& rectangle) {
  const auto holds_on = [&rectangle](const Expr& e, const Spot& spot) {
    return holds(e, {{rectangle.x, Ball(spot[0])}, {rectangle.y, Ball(spot[1])}}) == Truth::yes;
  };
  const Grid grid(
      rectangle, [&](const Spot& spot) { return holds_on(condition, spot) ? 1.0 : 0.0; }, kOutlineSteps);
  const std::vector<Outline> outlines = outlines_above(grid, 1);
  const PlotRows polygon = as_polygon(outlines);
  const std::string_view colour = figure.take_colour();
  figure.layer(or_blank(polygon, rectangle),
               fmt::format("filledcurves closed fillstyle transparent solid 0.25 noborder fillcolor '{}'", colour),
               name);
  if (outlines.empty()) return "no sample here meets it";
  const Exprs strict = parts_where(condition, [](const Expr& e) { return e.is_among("< > !="); });
  const auto is_left_out = [&](const Crossing& c) {
    return std::ranges::any_of(strict, [&](const Expr& e) { return holds_on(e, c.inside) && !holds_on(e, c.outside); });
  };
  const auto is_on_frame = [](const Crossing& c) { return c.cause == Crossing::Cause::frame; };
  for (const bool is_dashed : {false, true}) {
    const PlotRows rows = as_lines(outlines, [&](const Crossing& a, const Crossing& b) {
      return !(is_on_frame(a) && is_on_frame(b)) && is_left_out(is_on_frame(a) ? b : a) == is_dashed;
    });
    if (!rows.empty())
      figure.layer(rows,
                   fmt::format("{} linecolor '{}' dashtype {}", kLineStyle, colour, is_dashed ? "(8,10)" : "solid"));
  }
  const bool is_cut =
      std::ranges::any_of(outlines, [&](const Outline& each) { return std::ranges::any_of(each, is_on_frame); });
  return fmt::format("shaded, {}{}; {}", area_text(outlines, polygon, rectangle), is_cut ? " within the frame" : "",
                     extent_text(polygon, rectangle));
}

}  // namespace

Candidate by_marching_squares(const ImplicitPlot& q) {
  const Rectangle rectangle(q);
  const Exprs items = curves_and_regions(q);
  std::vector<std::string> names(items.size());
  std::ranges::transform(items, names.begin(), label_text);
  names = with_labels(std::move(names), q.labels);
  Figure figure = labelled(q, q.x.name(), q.y.name());
  std::vector<std::string> description = {fmt::format("Implicit plot {}.", rectangle.text())};
  for (size_t i = 0; i < items.size(); ++i) {
    const std::string text = (is_curve(items[i]) ? draw_curve : draw_region)(figure, items[i], names[i], rectangle);
    description.push_back(fmt::format("{}: {}", label_text(items[i]), text));
  }
  rectangle.frame(figure);
  return finished(figure, description);
}

}  // namespace reckon
