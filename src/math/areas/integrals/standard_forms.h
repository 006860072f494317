// Changes of variable and of range that lead to Euler's integrals. They keep the value of an integral that converges.
#pragma once

#include "math/areas/integrals/definite.h"

namespace reckon {

// The same integral over (0, inf) or (0, 1), in each way that may bring it into Euler's form.
std::vector<Integral> standard_forms(const Integral& integral, CasePremises& premises);
// Over the part of the range that a step leaves, or folded about the middle of a symmetric range or of a turn.
Integral narrowed(const Integral& integral, CasePremises& premises);

}  // namespace reckon
