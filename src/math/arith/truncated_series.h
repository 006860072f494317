// Laurent series at 0 with rational coefficients, by FLINT's arithmetic on truncated series.
#pragma once

#include "math/term/walk.h"

namespace reckon {

constexpr long kHighestSeriesIndex = 2000;  // A check of its coefficient then takes some seconds.
// All the coefficients of one polynomial together: 120 million digits, as elsewhere.
constexpr double kMostBitsOfSeries = 4e8;

[[noreturn]] void refuse_long_coefficient();

// Those that are not 0, by their exponents, from `from` to below `to`. Nothing if a part has other coefficients, or is
// not meromorphic at 0.
std::optional<std::map<long, Rational>> laurent_coefficients(const Expr& f, const Expr& x, long from, long to);

}  // namespace reckon
