// The value of an infinite series from its terms. Nothing here is rigorous.
#pragma once

#include "math/evidence/quadrature.h"

namespace reckon {

using Terms = std::function<Ball(const Integer& index)>;

enum class Tail : std::uint8_t { converges, grows, falls, oscillates, unclear };

// Judges from the terms near 2^(reach/2) and 2^reach. `grows` and `falls` mean a sum of inf and -inf.
Tail judge_tail(const Terms& term, long reach = 128);

// Sums term(0) + term(1) + ..., adding `head` terms before it extrapolates. The caller has judged the tail, since
// extrapolation gives a divergent series a value too. Gives nothing below 8 digits.
std::optional<Estimate> extrapolated_sum(const Terms& term, long head, long digits);

}  // namespace reckon
