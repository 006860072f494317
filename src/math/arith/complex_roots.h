// The roots of a squarefree polynomial with rational coefficients, to the current precision. They are kept for the rest
// of the request, since each use of a root_of asks again.
#pragma once

#include "math/arith/enclose.h"

namespace reckon {

std::vector<Ball> complex_roots(const Exprs& coefficients);
Ball nearest_root(const Expr& polynomial, const Ball& place);  // Not finite unless it is a polynomial in one symbol.
void forget_complex_roots();

}  // namespace reckon
