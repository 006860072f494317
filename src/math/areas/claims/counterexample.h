// Tries a claim at points that its assumptions allow.
#pragma once

#include "math/areas/claims/claim.h"

namespace reckon {

// A counterexample among a few simple points, some of them outside the conditions of the results that the claim uses.
std::optional<Substitution> glance_at(const Claim& q);
const Trial& trial_of(const Claim& q);  // At all the points that its effort allows. It is made once.

// Values that meet the premises and give the claim a value. If there are none, its holding would say nothing.
std::optional<Substitution> find_instance(const Claim& q);

}  // namespace reckon
