// A consequence of polynomial equations that holds few of the unknowns, with the combination that gives it.
#pragma once

#include "math/term/walk.h"

namespace reckon {

struct Eliminant {
  Expr polynomial;
  Exprs cofactors;  // One for each equation.
};

// Nothing if the equations are too few, or share a factor. It may have roots that extend to no solution.
std::optional<Eliminant> find_eliminant(const Exprs& equations, const Exprs& unknowns, long most_left);

}  // namespace reckon
