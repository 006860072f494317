// The substitutions. Each names a wave t and a second one w whose square is a polynomial in t, so that every rational
// function of s and c is E(t) + w*O(t).
#pragma once

#include "math/integrands/waves/problem.h"

namespace reckon::wave_family {

struct Chart {
  Expr t;
  Expr w;
  Expr value;   // t,
  Expr other;   // w,
  Expr slope;   // and the derivative of t by the angle, in s and c.
  Expr square;  // w^2, in t.
  Expr s;       // In t and w.
  Expr c;
  Expr step;                // 1/slope, in t and w.
  Expr turn = 0;            // If atan(t) or atanh(t) is a multiple of the angle, which.
  bool is_monomial = true;  // Whether t and w are each among the six waves.
  bool is_secant = false;   // Or a cosecant.
};

// Those that may suit a function of s and c. Of two that suit it alike, the earlier gives the better answer.
std::vector<Chart> charts_for(const Expr& form, const Problem& problem, bool has_roots);
Chart half_angle_chart(const Problem& problem);

struct Graded {  // in_t*w^w_power
  Expr in_t;
  long w_power = 0;
};

struct Radical {
  Expr base;  // In s and c.
  Expr exponent;
  Graded charted;  // The base.
};

// A form times the step of the angle: the product of the radicals, times the sum of one or two parts.
struct Charted {
  std::vector<Radical> radicals;
  std::vector<Graded> parts;
};
// Gives nothing if a divisor or the base of a root is neither even nor odd in w.
std::optional<Charted> in_chart(const Expr& form, const Chart& chart, const Problem& problem);

}  // namespace reckon::wave_family
