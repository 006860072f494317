#pragma once

#include "math/evidence/check.h"
#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

// Coefficients by rising exponent of the distance t from the point, which is 1/x at infinity. They may hold log(t).
using Expansion = std::map<Rational, Expr>;

// Each gives the terms of f(t) below t^order, or nothing.
std::optional<Expansion> taylor_expansion(const Expr& f, const Expr& t, long order, const Scope& scope);
std::optional<Expansion> giac_expansion(const Expr& f, const Expr& t, long order, const Scope& scope);

// Tests that the remainder shrinks like t^order, from both sides where the terms have whole exponents.
Check check_expansion(const Expr& f, const Expr& t, const Expr& terms, long order, const Scope& scope);

}  // namespace reckon
