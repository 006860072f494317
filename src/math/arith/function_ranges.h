// The range of a power or a function, from the ranges of its arguments. Nothing if it may not be real.
#pragma once

#include "math/arith/real_range.h"

namespace reckon {

std::optional<RealRange> range_of_power(const RealRange& base, const Rational& exponent);
std::optional<RealRange> range_of_power(const RealRange& base, const RealRange& exponent);
RealRange range_of_exp(const RealRange& exponent);
std::optional<RealRange> range_of_call(const Expr& call, const std::vector<RealRange>& args);

}  // namespace reckon
