// nsolve for several equations: one decimal solution near a guess.
#pragma once

#include "math/areas/solving/nsolve.h"

namespace reckon {

Candidate solve_system_by_newton(const NumericalSolve& q);
std::optional<Statement> is_common_root(const NumericalSolve& q, const Candidate& answer);

}  // namespace reckon
