#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

// Equal forms of a scalar, the shortest first. Each comes by rewrites, or is a guess that was proved equal.
Exprs simpler_forms(const Expr& e, const Scope& scope);

// n*gamma(n) has no value at 0, where factorial(n) has one.
bool adds_poles_of_gamma(const Expr& before, const Expr& after);

// A quick clean-up of a result, by rewrites that always hold.
Expr tidy(const Expr& e);
// The shortest form that passes a check against the original.
Expr simplified(const Expr& e, const Scope& scope);
// A plainer form by the identities of gamma, Bessel and hypergeometric functions. It may divide by more than `e` does.
std::optional<Expr> with_fewer_special_functions(const Expr& e, const Scope& scope);

// Raw forms, for a result that should keep its shape: 2*(x + 1), or (x + 1)/2 over one denominator.
Expr shown_factored(const Expr& e);

}  // namespace reckon
