// A function of one variable, with the places that count: those of the range that meet each condition, and at which the
// function is real.
#pragma once

#include "math/areas/solving/equation.h"
#include "math/asymptotics/approach.h"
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
  Solutions breaks() const;  // Strictly inside the range, of the function and of its domain.
  Truth admits(const Expr& place) const;
  Truth admits_close_to(const Approach& way) const;  // From some place on the way.
  // Derived, and for a whole variable through whole values.
  std::optional<Expr> limit_of(const Expr& e, const Approach& way) const;
  std::optional<Expr> value_at(const Expr& place) const;  // Nothing if it is known to have no real one.

  // Cuts an endless range down to one period, which it gives, if the rest only repeats that.
  std::optional<Expr> keep_one_period();
};

bool are_same_limit(const Expr& a, const Expr& b, const Scope& scope);

}  // namespace reckon
