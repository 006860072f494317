// The slope of a candidate at one point, beside the integrand.
#pragma once

#include "math/term/walk.h"

namespace reckon {

constexpr long kSlopeDigits = 25;

enum class Slope : std::uint8_t { right, off_by_a_unit, wrong };

Slope slope_at(const Expr& f, const Expr& x, const Expr& candidate, const Substitution& parameters, const Expr& place);

Expr without_bars(const Expr& e);  // With log(u) for each log(abs(u)), which has the same slope if u is real.

}  // namespace reckon
