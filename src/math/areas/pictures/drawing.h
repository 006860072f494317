// What the pictures with axes share: their ranges, their labels, and the wording of their descriptions.
#pragma once

#include "math/areas/pictures/curve.h"
#include "math/areas/pictures/figure.h"
#include "math/areas/pictures/pictures.h"

namespace reckon {

constexpr const char* kLineStyle = "lines linewidth 2.2";
constexpr const char* kPalette =  // Viridis, whose brightness rises evenly.
    "set palette defined (0 '#440154', 1 '#3b528b', 2 '#21918c', 3 '#5ec962', 4 '#fde725')";
constexpr const char* kFrameOfSpace =
    "set border 895 back; unset zeroaxis; set xyplane 0; set view 58, 38, 0.97; set grid ztics; set tics font ',10'";

PlotRange plot_range(const Expr& lower, const Expr& upper);  // Fails with bad_input unless it is finite, and rises.
// One formula or a list of them, as a list. Fails if they have other symbols, or are too many.
Exprs formulas_to_draw(const Expr& e, const Exprs& variables);
PlotRange extent(const Curve& curve, double Sample::*axis);

std::string rounded_text(double value, double scale = 0);  // `scale` is the size of the range that it lies in.
std::string span_text(PlotRange range);
std::string rough_span(PlotRange range);  // For an extent, of which samples fall a little short.
std::string listed(std::string_view what, std::vector<std::string> items);  // "; what a, b", cut short. Empty for none.

double round_step(double least);  // The first of 1, 2 or 5 times a power of ten that is as large.
std::vector<double> round_values(PlotRange range, double most_steps);  // The multiples of such a step within it.

std::string label_text(const Expr& e);  // With decimals, if that is shorter: 1.96*x for 49*x/25.
// Puts the user's labels in the place of the first names. Fails if they are more.
std::vector<std::string> with_labels(std::vector<std::string> names, const std::optional<Expr>& labels);

template <typename Content>
Figure labelled(const Labelled<Content>& q, const std::string& x, const std::string& y) {
  Figure figure;
  figure.label("", q.title.value_or(""));
  figure.label("x", q.xlabel.value_or(x));
  figure.label("y", q.ylabel.value_or(y));
  return figure;
}
// Gives both axes one scale if the ranges are alike, and says whether they are.
bool keep_shapes(Figure& figure, PlotRange xs, PlotRange ys);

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
