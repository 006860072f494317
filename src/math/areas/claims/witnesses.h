// Values to try for the variables of a quantifier. Nothing here is trusted.
#pragma once

#include "math/areas/claims/cases.h"

namespace reckon {

// In terms of its free symbols: solutions of its equations, and values at, beside and between the edges of its other
// relations. Each is also written out by the premises that give a symbol a formula, which may show that it is whole.
std::vector<Substitution> telling_values(const Proposition& quantifier, const Sequent& beside);

}  // namespace reckon
