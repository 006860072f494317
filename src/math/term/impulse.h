// Dirac's impulse: dirac(u), and dirac(u, n) for its nth derivative.
//
// It is no function with values, so it has no record and no enclosure. It is opaque (see unknowns.h), and only an op
// that knows it takes one that hangs on its variable. It is 0 at a constant other than 0. What is assumed of a symbol
// never removes it, since a range may touch an open boundary.
#pragma once

#include "math/term/walk.h"

namespace reckon {

constexpr std::string_view kImpulse = "dirac";

Expr impulse(const Expr& argument, long order = 0);  // Fails as `undefined` at 0.

inline bool is_impulse(const Expr& e) { return e.is_named(kImpulse); }
inline long order_of_impulse(const Expr& e) { return e.size() > 1 ? e[1].integer().get_si() : 0; }
inline bool has_impulse(const Expr& e) { return any_part(e, is_impulse); }

}  // namespace reckon
