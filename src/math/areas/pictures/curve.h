// Samples a curve for drawing: densely where it bends, with a break at each pole, jump and gap.
#pragma once

#include "math/term/walk.h"

namespace reckon {

struct Sample {
  double t;
  double x;
  double y;  // NaN marks a break.
};

struct Curve {
  std::vector<Sample> samples;
  std::vector<double> poles;  // Values of t.
  std::vector<double> jumps;
  std::vector<std::pair<double, double>> gaps;  // Where it is not real.
};

Curve sample_curve(const Expr& x, const Expr& y, const Expr& t, double from, double to);
// Where the samples of y(t) show it changing sign, and changing direction: the first 200 of each, refined.
std::vector<double> crossings_in(const Curve& curve, const Expr& y, const Expr& t);
struct CurveTurns {
  std::vector<double> finite;
  std::vector<double> poles;  // Too narrow for the samples to climb, as that of log(abs(t)) is.
};
CurveTurns turns_in(const Curve& curve, const Expr& y, const Expr& t);

// NaN where it is not real or has no value.
double real_value(const Expr& e, const Exprs& variables, const std::vector<double>& values);

// The range worth showing: all of the values, or the bulk of them if a pole dwarfs the rest.
std::pair<double, double> view_range(const std::vector<Curve>& curves, double Sample::*axis);

}  // namespace reckon
