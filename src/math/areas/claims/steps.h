// The steps of the search for a proof. Each looks for the certificate of one rule of the kernel, hands the goals that
// are then left to `deeper`, and gives nothing if it does not apply.
#pragma once

#include "math/evidence/tactics.h"

namespace reckon {

// These take a relation between scalars.
std::optional<Proof> from_factors(const Goal& goal, const Tactic& deeper);
std::optional<Proof> from_nonzero_multiple(const Goal& goal, const Tactic& deeper);
std::optional<Proof> from_squares(const Goal& goal, const Tactic& deeper);
std::optional<Proof> from_bounds(const Goal& goal, const Tactic& deeper);
std::optional<Proof> from_level_equation(const Goal& goal, const Tactic& deeper);
std::optional<Proof> without_roots(const Goal& goal, const Tactic& deeper);
std::optional<Proof> without_waves(const Goal& goal, const Tactic& deeper);
std::optional<Proof> from_slopes(const Goal& goal, const Tactic& deeper);

std::optional<Proof> from_one_period(const Goal& goal, const Tactic& deeper);
std::optional<Proof> without_gcd(const Goal& goal, const Tactic& deeper);

// A few values of the goal's symbols that meet its hypotheses. They only steer the search.
std::vector<std::map<Expr, Expr>> trial_points(const Goal& goal);

}  // namespace reckon
