// A function of one variable, with the places that count: those of the range that meet each condition, and at which the
// function is real.
#pragma once

#include "math/term/scope.h"
#include "math/term/truth.h"
#include "math/term/walk.h"

namespace reckon {

struct Landscape {
  Expr f;
  Expr x;  // Real, with no other facts, so that nothing is simplified by what holds on just a part of the line.
  Expr low;
  Expr high;
  Expr assumed;
  Expr written;  // Where the function as it was written is real: x/x is not at 0, although it has since cancelled.
  bool is_whole;
  Scope scope;  // With no assumptions.

  Expr domain() const { return call("and", {assumed, written}); }
  Expr domain_in_range() const;
  Truth admits(const Expr& place) const;
  std::optional<Expr> value_at(const Expr& place) const;  // Nothing if it is known to have no real one.

  // Cuts an endless range down to one period, which it gives, if the rest only repeats that.
  std::optional<Expr> keep_one_period();
};

}  // namespace reckon
