#include <cmath>
#include "math/areas/pictures/drawing.h"
#include "math/arith/enclose.h"

namespace reckon {

Candidate by_marking_points(const DataPlot& q) {
  constexpr size_t kMostDiscs = 2000;  // More would run together, and are drawn as dots.
  const Exprs& xs = q.xs.args();
  const Exprs& ys = q.ys ? *q.ys : xs;
  const bool pairs = !q.ys && is_matrix(q.xs) && q.xs[0].size() == 2;
  if (!q.xs.is_list() || xs.empty() || xs.size() != ys.size())
    fail(Fault::bad_input, "Give two lists of equal length, one list of values, or a list of [x, y] pairs.");
  PlotRows rows;
  Curve curve;
  for (size_t i = 0; i < xs.size(); ++i) {
    const Expr& x = pairs ? xs[i][0] : q.ys ? xs[i] : Expr(static_cast<long>(i) + 1);
    const auto value = [](const Expr& e) { return e.is_number() ? e.value().get_d() : to_double(e); };
    rows.push_back({value(x), value(pairs ? xs[i][1] : ys[i])});
    if (!std::isfinite(rows.back()[0] + rows.back()[1]))
      fail(Fault::bad_input, "Point {} is not a pair of real numbers.", i + 1);
    curve.samples.push_back({static_cast<double>(i), rows.back()[0], rows.back()[1]});
  }
  Figure figure = labelled(q, "x", "y");
  PlotRange ys_shown = view_range({curve}, &Sample::y);
  if (q.style == "bars") {
    ys_shown = {std::min(ys_shown.first, 0.0), std::max(ys_shown.second, 0.0)};
    figure.setting("set boxwidth 0.8 relative; set style fill solid 0.85 noborder; set offsets graph 0.03, graph 0.03");
  } else {
    figure.range("x", view_range({curve}, &Sample::x));
  }
  figure.range("y", ys_shown);
  figure.series(rows, "",
                q.style == "bars"          ? "boxes"
                : q.style == "lines"       ? kLineStyle
                : rows.size() > kMostDiscs ? "dots"
                                           : "points pointtype 7 pointsize 1.1");
  return finished(figure, {fmt::format("Plot of {} points: x {}; y {}.", rows.size(),
                                       span_text(extent(curve, &Sample::x)), span_text(extent(curve, &Sample::y)))});
}

}  // namespace reckon
