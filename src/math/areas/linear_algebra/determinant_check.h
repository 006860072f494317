// A second route to a determinant: modulo primes for a rational matrix, and by Arb at sample points for any other.
#pragma once

#include "math/evidence/check.h"
#include "math/term/scope.h"

namespace reckon {

Check check_determinant(const Expr& matrix, const Expr& answer, const Scope& scope);

}  // namespace reckon
