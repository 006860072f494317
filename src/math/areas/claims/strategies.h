// The costlier ways to a proof, for a goal that the plain search leaves. Each rations its own effort.
#pragma once

#include "math/evidence/tactics.h"

namespace reckon {

std::optional<Proof> by_subdivision(const Goal& goal);
std::optional<Proof> by_few_cones(const Goal& goal);
std::optional<Proof> by_classical_steps(const Goal& goal);
std::optional<Proof> by_sums_of_squares(const Goal& goal);

}  // namespace reckon
