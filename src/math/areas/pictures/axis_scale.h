// A linear or logarithmic axis. Curves are sampled and drawn by their places along it, which on a logarithmic axis are
// the common logarithms of the values. So each decade gets as many samples, and values past a double's range fit.
#pragma once

#include "math/areas/pictures/drawing.h"

namespace reckon {

class AxisScale {
 public:
  AxisScale(std::string_view name, std::string_view scale, const std::optional<Exprs>& limits);

  bool is_logarithmic() const { return is_logarithmic_; }
  const std::optional<PlotRange>& limits() const { return limits_; }  // As values.

  double place_of(double value) const;  // NaN if it has none.
  Expr place_of(const Expr& value) const;
  PlotRange places_of(PlotRange values) const;  // Fails with bad_input if they have none.
  double value_at(double place) const;
  Expr value_at(const Expr& place) const;

  std::string text_at(double place, double width) const;  // `width` is that of the range of places.
  std::string span_at(PlotRange places) const;
  std::string span_of(PlotRange values) const;

  PlotRange view(PlotRange places) const { return limits_ ? places_of(*limits_) : places; }
  void draw(Figure& figure, PlotRange places) const;

 private:
  std::string name_;
  bool is_logarithmic_;
  std::optional<PlotRange> limits_;
};

}  // namespace reckon
