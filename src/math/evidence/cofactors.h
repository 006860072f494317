// Proves an identity modulo the assumed equations, by writing its gap as a combination of theirs.
#pragma once

#include "math/evidence/tactics.h"

namespace reckon {

// `for_rest` proves the goals that are left, such as that a denominator is not 0.
std::optional<Proof> modulo_equations(const Goal& goal, const Tactic& for_rest = plainly);

}  // namespace reckon
