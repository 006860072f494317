// Proofs that end in Z3, after the steps that it lacks; and the points that it finds.
#pragma once

#include "math/areas/claims/points.h"
#include "math/evidence/tactics.h"

namespace reckon {

// `for_case` proves a goal that is left for one value of a whole symbol.
std::optional<Proof> by_each_value(const Goal& goal, const Tactic& for_case);
std::optional<Proof> by_induction(const Goal& goal, const Tactic& for_case);

bool at_models(const Hunt& hunt, const Taker& take);

}  // namespace reckon
