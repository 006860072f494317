// The steps for whole numbers that Z3 lacks. `deeper` proves the goals that they leave.
#pragma once

#include "math/evidence/tactics.h"

namespace reckon {

std::optional<Proof> from_each_value(const Goal& goal, const Tactic& deeper);  // Of a symbol with stated bounds.
// These two ration their own effort.
std::optional<Proof> by_induction(const Goal& goal, const Tactic& deeper);
std::optional<Proof> by_remainders(const Goal& goal, const Tactic& deeper);  // Two whole polynomials never agree.

}  // namespace reckon
