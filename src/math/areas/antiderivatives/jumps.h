// Finite jumps, which a derivative does not see.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

// A place between -50 and 50 where the value steps, for sample values of the parameters.
std::optional<Expr> first_jump(const Expr& e, const Expr& x, const Scope& scope);

// Adds steps that cancel an antiderivative's jumps at the steps and kinks of its integrand, if those can be listed.
Expr made_continuous(const Expr& antiderivative, const Expr& f, const Expr& x, const Scope& scope);

}  // namespace reckon
