// The second route to a mean: the formula as it was asked, against GSL's densities or random draws, in doubles. It
// solves no condition and uses no formula of the table.
#pragma once

#include "math/areas/distributions/in_doubles.h"
#include "math/areas/distributions/variables.h"

namespace reckon::chance {

struct RoughMean {
  double value = 0;
  double size = 0;   // The mean of the absolute value.
  double error = 0;  // Likely, and no bound.

  bool has_settled() const;
};

// By sums and adaptive quadrature. Nothing if there are too many variables for that. No symbol may be left but theirs.
std::optional<RoughMean> by_quadrature(const Expr& f, const Variables& variables, const Resolver& resolve);

// The error is one standard deviation. Nothing if a few draws dominate, as in a rare event or a heavy tail.
std::optional<RoughMean> by_simulation(const Expr& f, const Variables& variables, const Resolver& resolve);

constexpr long kSimulatedDraws = 200'000;  // They take some tens of milliseconds.

}  // namespace reckon::chance
