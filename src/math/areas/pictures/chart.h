// Curves, points and bars over one pair of axes, with the lines of their description.
#pragma once

#include "math/areas/pictures/axis_scale.h"

namespace reckon {

enum class Mark : std::uint8_t { line, points, bars, adjoining_bars };

class Chart {
 public:
  template <typename Content>
  Chart(const Scaled<Content>& q, const std::string& x_name, const std::string& y_name)
      : figure(labelled(q, x_name, y_name)), x("x", q.xscale, q.xlim), y("y", q.yscale, q.ylim), labels(q.labels) {}

  // Each takes values, not places.
  void add_function(const Expr& f, const Expr& variable, PlotRange range);  // A formula, or a numerical solution.
  void add_overlay(const Expr& curves, PlotRange range);  // Such functions, in whatever variable they have.
  void add_data(const Curve& values, const std::string& name, Mark mark);
  // These take places.
  void add_trace(Curve places, std::string name, Mark mark) {
    traces_.push_back({std::move(places), std::move(name), mark});
  }
  void add_bars(const std::vector<PlotRange>& sides, const std::vector<double>& heights, std::string name, Mark mark);

  bool is_blank() const;
  PlotRange view_of(double Sample::*axis) const;  // The places worth showing, whatever the limits.
  Candidate finish(PlotRange x_places);

  Figure figure;
  const AxisScale x;
  const AxisScale y;
  std::optional<Expr> labels;
  std::vector<std::string> description;

 private:
  struct Trace {
    Curve places;  // A bar has a sample at each of its top corners.
    std::string name;
    Mark mark;
  };

  void add_solution(const Expr& solution, const Expr& variable, PlotRange range);
  void draw(const Trace& trace, const std::string& name, PlotRange y_places);

  std::vector<Trace> traces_;
};

Curve as_points(const Exprs& xs, const Exprs& ys);  // Fails with bad_input unless each pair is of real numbers.
Curve as_points(const Expr& pairs);                 // The same for [[x, y], ...], or else [xs, ys].
Expr right_side(const Expr& e);                     // "y = f" and "y(x) = f" are read as f.

}  // namespace reckon
