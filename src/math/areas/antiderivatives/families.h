// Sorts an integrand into its family, so that only the methods that suit it run, and none of them searches.
#pragma once

#include "math/term/effort.h"
#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

// A proposal in its shortest form, which is not yet checked.
std::optional<Expr> family_antiderivative(const Expr& f, const Expr& x, const Scope& scope, Effort effort = kThorough);

}  // namespace reckon
