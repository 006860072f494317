// Irreducibility over the rationals.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// It is a polynomial with rational coefficients in its symbols, of positive degree, and no product of two such.
Expr is_irreducible(const Expr& polynomial);

}  // namespace reckon
