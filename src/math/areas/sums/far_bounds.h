// Ball arithmetic for all x from some place on at once, on the real line or in a region around it.
//
// The tail models of quadrature know more functions and keep exact terms, but hold on the line alone. A sum needs the
// region, for Cauchy's estimate, and needs what holds only at whole numbers.
#pragma once

#include <array>
#include <map>
#include <memory>
#include "math/quadrature/gauges.h"

namespace reckon {

// The powers of x, log(x) and log(log(x)) in their product. Their order is that of growth.
using LogPowers = std::array<Rational, 3>;

// A combination of rising products. Each rate is a real ball, and may vary with x within it.
using FarRates = std::map<LogPowers, Ball>;

// A positive function of x: `plain`, times powers of exponentials. Each of those is one function wherever it is shared,
// so it cancels exactly, as its balls would not.
struct FarScale {
  LogPowers plain;
  std::vector<std::pair<std::shared_ptr<const FarRates>, Rational>> exponentials = {};

  bool is_plain() const { return exponentials.empty(); }
  FarRates rates() const;  // The terms of its logarithm, but for that of log(log(x)).
};

FarScale exponential_scale(FarRates rates);
FarScale power_of_x(const Rational& exponent);
FarScale operator*(FarScale a, const FarScale& b);
FarScale raised(FarScale scale, const Rational& exponent);

constexpr long kNearestFarStart = 16;  // From there on log(log(x)) is above 1.
// An exact number that the scale does not exceed from `start` on. It is not finite if none is found.
Ball scale_bound(const FarScale& scale, const Ball& start);
bool tends_to_zero(const FarScale& scale);
Ball unit_ball(bool is_real);  // Holds each number of modulus 1 at most, or each real one.

// For each real x from `start` on, the disc around it of the radius radius*x^widening.
struct FarRegion {
  Integer start;
  Rational radius = 0;
  Rational widening = 0;
};

// On the disc around x, the function is the scale at x times some number in the ball.
struct FarTerm {
  Ball coefficient;
  FarScale scale;
};

// If x is a whole symbol, a region with no radius holds only the whole numbers.
// That there is one shows that f has a value throughout the region, and is holomorphic there if the radius is not 0.
std::optional<FarTerm> enclose_far(const Expr& f, const Expr& x, const FarRegion& region);

}  // namespace reckon
