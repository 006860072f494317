// The parts of by_classical_steps().
#pragma once

#include "math/evidence/tactics.h"
#include "math/term/walk.h"

namespace reckon {

std::optional<Proof> from_weighted_means(const Goal& goal, const Tactic& deeper);
std::optional<Proof> from_tangent_lines(const Goal& goal, const Tactic& deeper);

inline Expr excess_of(const Expr& e) { return e.is_among("< <=") ? e[1] - e[0] : e[0] - e[1]; }

// For `check.method`, if the proof rests on the rule `polynomial signs`.
std::optional<std::string> describe_polynomial_signs(const Proof& proof);

}  // namespace reckon
