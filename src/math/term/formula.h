// Builds expressions from formulas written in our own source. Users' text never comes here.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// The names u, v, w, p, q and r stand for the values, in that order.
Expr formula(std::string_view text, const Exprs& values = {});

Expr read_formula(std::string_view text);  // The raw tree. Fails with `internal`.

}  // namespace reckon
