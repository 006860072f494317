// Tries a claim at points that its assumptions allow.
#pragma once

#include "math/areas/claims/claim.h"

namespace reckon {

constexpr int kFewestForLikely = 8;  // Fewer points mean that the assumptions were too narrow for the samples.

// It hangs on the prime factors of a whole symbol, as gcd does, or on how near its irrational multiples come to whole
// numbers. Small values then say little of large ones.
bool is_arithmetical(const Expr& claim);

// A counterexample among a few simple points, some of them outside the conditions of the results that the claim uses.
std::optional<Substitution> glance_at(const Assertion& q);
const Trial& trial_of(const Assertion& q);  // At all the points that its effort allows. It is made once.

// Values that meet the premises and give the claim a value. If there are none, its holding would say nothing.
std::optional<Substitution> find_instance(const Assertion& q);

}  // namespace reckon
