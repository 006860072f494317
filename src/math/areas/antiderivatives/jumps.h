// Finite jumps, which a derivative does not see.
#pragma once

#include "math/term/walk.h"

namespace reckon {

constexpr std::string_view kSteps = "sign heaviside piecewise floor ceil";

// A place between -50 and 50 where the value steps, for sample values of the parameters.
std::optional<Expr> first_jump(const Expr& e, const Expr& x);

// Adds steps that cancel an antiderivative's jumps at the steps and kinks of its integrand, if those can be listed.
Expr made_continuous(const Expr& antiderivative, const Expr& f, const Expr& x);

}  // namespace reckon
