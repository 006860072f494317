// The values of one variable, laid out for sums and quadrature in doubles.
#pragma once

#include "math/areas/distributions/distribution.h"

namespace reckon::chance {

struct Weighted {
  double x;
  double weight;
};

// A discrete variable's values whose probability is above `least`. Nothing if there are more than `most`.
std::optional<std::vector<Weighted>> likely_values(const Distribution& d, const GslDistribution& rough, double least,
                                                   size_t most);

// A continuous variable as a function of t, in which its density falls off doubly exponentially at both ends.
class Axis {
 public:
  Axis(const Distribution& d, const GslDistribution& rough);

  double place(double t) const { return with_slope(t).x; }
  Weighted at(double t) const;  // With the density by t, or 0 where doubles cannot hold that.
  const std::vector<double>& grid() const { return grid_; }  // Rising, over all t that have a weight.

 private:
  Weighted with_slope(double t) const;
  double stretched(double x) const;
  double last_with_weight(double far) const;

  GslDistribution rough_;
  double low_;
  double high_;
  double middle_ = 0;  // Of the stretched variable.
  double spread_ = 1;
  std::vector<double> grid_;
};

constexpr double kLeastWeight = 1e-300;  // Below it, doubles lose their digits.

}  // namespace reckon::chance
