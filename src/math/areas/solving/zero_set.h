// The real zeros of one function, each with just the condition under which it is one.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

struct RealZero {
  Expr value;        // May hold the whole number period_count().
  Exprs needs = {};  // On the parameters and on that count.
  Expr source = 0;   // For a decimal, the function of which it is an isolated zero.
};

struct ZeroSet {
  std::vector<RealZero> zeros = {};
  bool complete = true;   // No zero is missing, apart from the ranges.
  Exprs ranges = {};      // Conditions on the unknown, under each of which the function vanishes throughout.
  Exprs divisors = {};    // In the parameters, and taken to be nonzero.
  Exprs conditions = {};  // Whatever else is taken to hold of the parameters.

  void take_caveats_of(const ZeroSet& other) {
    complete = complete && other.complete;
    ranges.insert(ranges.end(), other.ranges.begin(), other.ranges.end());
    divisors.insert(divisors.end(), other.divisors.begin(), other.divisors.end());
    conditions.insert(conditions.end(), other.conditions.begin(), other.conditions.end());
  }
};

struct Stretch {  // Of the line, with its ends.
  Expr low = -infinity();
  Expr high = infinity();
};

// Those at which each part of f is real. On a finite stretch a periodic family is written out. Constants rise.
ZeroSet zeros_of(const Expr& f, const Expr& x, const Stretch& stretch, const Scope& scope);

struct Places : ZeroSet {
  std::map<Expr, Exprs> parts_at = {};  // The critical parts that vanish at each.
};
// As break_points().
Places places_of(const Expr& f, const Expr& x, const Stretch& stretch, const Scope& scope);

// The sign of a - b for real values, which may be decimals. Nothing if it is not known.
std::optional<int> order_of(const Expr& a, const Expr& b, const Scope& scope);

}  // namespace reckon
