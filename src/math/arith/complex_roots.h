// The roots of a squarefree polynomial with rational coefficients, to the current precision. They are kept for the rest
// of the request, since each use of a root_of asks again.
#pragma once

#include <map>
#include <memory>

#include "math/arith/enclose.h"

namespace reckon {

std::vector<Ball> complex_roots(const Exprs& coefficients);
Ball nearest_root(const Expr& polynomial, const Ball& place);  // Not finite unless it is a polynomial in one symbol.
// Under the list of the coefficients, and under each polynomial that has them.
struct KnownRoots;
using KeptRoots = std::map<Expr, std::shared_ptr<const KnownRoots>>;
KeptRoots& kept_roots();
void forget_complex_roots();

}  // namespace reckon
