// Sequences from n = 0 on that change form a few times: steps, impulses and windows.
#pragma once

#include "math/language/judgement.h"

namespace reckon {

// Each way to write the unit step or the unit impulse becomes a piecewise, and a note says so.
Expr with_unit_signals(const Expr& e, const Expr& n, Remarks& remarks);

struct SettledSignal {
  Expr formula;    // With no step or kink at a place that is a number.
  long first = 0;  // From which on it holds.
};
SettledSignal settled_signal(const Expr& e, const Expr& n);

// The places, with parameters in them, at which it changes form.
Exprs symbolic_edges(const Expr& e, const Expr& n);

}  // namespace reckon
