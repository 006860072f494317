// A cheap estimate of a definite integral. It sees only its nodes, so it serves as a second route and never as an
// answer.
#pragma once

#include "math/arith/enclose.h"

namespace reckon {

// It is no Ball, so that it cannot be taken for an enclosure.
struct Estimate {
  Ball likely_range;  // Its radius is the gap between two approximations, and the true value may lie outside.

  friend Estimate operator+(const Estimate& a, const Estimate& b) { return {a.likely_range + b.likely_range}; }
};

// By the double-exponential rule, for `low` below `high`. Nothing if it does not settle, as for a tail that oscillates.
std::optional<Estimate> estimate_integral(const Expr& f, const Expr& x, const Expr& low, const Expr& high, long digits);

}  // namespace reckon
