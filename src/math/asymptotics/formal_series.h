// Functions of a small s that are known here only by their power series, which need not converge. Each is the exact
// factor that is left of a special function when its growth is taken out, and may be differentiated term by term.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// formal_series.cpp has the series of each name, in its one parameter.
Expr formal_series(std::string_view name, const Expr& parameter, const Expr& s);

bool is_formal_series(const Expr& e);
Expr formal_derivative(const Expr& series);
Expr formal_start(const Expr& series);  // Its value at 0.

}  // namespace reckon
