// The integral from some place to inf, taken from a model of the integrand.
#pragma once

#include "math/arith/enclose.h"

namespace reckon {

// An error is small enough if it is below 2^-bits times the larger of the value and 2^log_scale.
struct QuadratureGoal {
  long bits;
  double log_scale;

  double log_tolerance(const Ball& value) const;
  bool is_met_by(const Ball& value) const { return value.log_radius() <= log_tolerance(value); }
};

// The range from the start to `cutoff` is left to quadrature.
struct FarPart {
  Expr cutoff;
  Ball value;
};

// In each of these z is a positive symbol, and `start` a constant of at least 4.

// It falls short of the goal if the integrand would swing too often before a better cutoff.
std::optional<FarPart> far_part(const Expr& f, const Expr& z, const Expr& start, const QuadratureGoal& goal);

// From the cutoff on, f is this sum of powers of z plus a rest, and the value bounds the integral of |rest|.
struct FarPowers : FarPart {
  std::vector<std::pair<Ball, Expr>> terms;  // Each coefficient, with its exponent.
};
std::optional<FarPowers> far_powers(const Expr& f, const Expr& z, const Expr& start, const QuadratureGoal& goal);

// Of |f| from the start on. A bound that is not known is not finite.
struct FarSize {
  Ball supremum;
  Ball integral;
  bool fades;  // It is known to tend to 0.
};
// Nothing unless f has a model that starts there.
std::optional<FarSize> far_size(const Expr& f, const Expr& z, const Expr& start);

}  // namespace reckon
