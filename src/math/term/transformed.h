// The Laplace transform of an unknown function, as a term that stays: laplace(f(t), t, s).
//
// It is opaque (see unknowns.h). A constant that no input can spell stands for its time, so that is never taken for a
// free symbol, while a formula for f or a value for another symbol still reaches it.
#pragma once

#include "math/term/walk.h"

namespace reckon {

constexpr std::string_view kTransformed = "$laplace";

const Expr& transformed_time();

// The nth derivative of the transform of `function`, at `place`. Powers times exponentials of the time are worked out.
// A place that is a constant must then lie where the integral converges.
Expr transformed(const Expr& function, const Expr& place, long n = 0);

inline bool is_transformed(const Expr& e) { return e.is_named(kTransformed); }  // Its arguments are those three.

}  // namespace reckon
