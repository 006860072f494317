// What holds where a value is computed. It is passed down as an argument, and a binder or a branch passes on a wider
// one, so nothing that is assumed in one place can leak into another.
#pragma once

#include "math/term/expr.h"

namespace reckon {

constexpr long kUsualDigits = 15;  // What a double holds.

struct Scope {
  Exprs assumptions;           // Conditions on symbols, beyond the facts that each symbol carries.
  long digits = kUsualDigits;  // Of the decimals being asked for.

  Scope assuming(const Exprs& conditions) const {
    Scope wider = *this;
    wider.assumptions.insert(wider.assumptions.end(), conditions.begin(), conditions.end());
    return wider;
  }
  Scope with_assumptions(Exprs conditions) const { return {std::move(conditions), digits}; }
};

}  // namespace reckon
