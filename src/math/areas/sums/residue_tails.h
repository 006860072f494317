// The convergence of a series in whose term something repeats over the whole numbers.
#pragma once

#include "math/asymptotics/convergence.h"

namespace reckon {

// Those of series_tail(), or else the one that the residue classes show.
std::vector<TailCase> tail_cases_of_series(const Expr& term, const Expr& k, const Scope& scope);

}  // namespace reckon
