// The classical theorems that give a hypergeometric series at 1, -1 or 1/2 as a quotient of gammas.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// Of hyper(upper, lower, z), which must converge without the help of an upper parameter that ends it.
std::optional<Expr> sum_by_classical_theorem(Exprs upper, const Exprs& lower, const Expr& z);

}  // namespace reckon
