// What the pictures with axes share: their ranges, their labels, and the wording of their descriptions.
#pragma once

#include "math/areas/pictures/curve.h"
#include "math/areas/pictures/figure.h"
#include "math/areas/pictures/pictures.h"

namespace reckon {

using PlotRows = std::vector<std::vector<double>>;
using PlotRange = std::pair<double, double>;

constexpr const char* kLineStyle = "lines linewidth 2.2";

PlotRange plot_range(const Expr& lower, const Expr& upper);  // Fails with bad_input unless it is finite, and rises.
// One formula or a list of them, as a list. Fails if they have other symbols, or are too many.
Exprs formulas_to_draw(const Expr& e, const Exprs& variables);
PlotRange extent(const Curve& curve, double Sample::*axis);

std::string rounded_text(double value, double scale = 0);  // `scale` is the size of the range that it lies in.
std::string span_text(PlotRange range);

template <typename Content>
Figure labelled(const Labelled<Content>& q, const std::string& x, const std::string& y) {
  Figure figure;
  figure.label("", q.title.value_or(""));
  figure.label("x", q.xlabel.value_or(x));
  figure.label("y", q.ylabel.value_or(y));
  return figure;
}
void keep_shapes(Figure& figure, PlotRange xs, PlotRange ys);  // One scale for both axes, if the ranges are alike.

Candidate finished(const Figure& figure, const std::vector<std::string>& description, bool three_dimensional = false);
Candidate nothing_to_draw();

struct Axis {
  Expr variable;
  Expr lower;
  Expr upper;
};
// Of the claim that no point has real coordinates: each member of `points` is a list of formulas. That no sample has
// is not enough, so this fails as `unable` unless enclosures cover the ranges.
Check test_nothing_to_draw(const Exprs& points, const std::vector<Axis>& axes);

}  // namespace reckon
