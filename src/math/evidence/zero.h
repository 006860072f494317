// Deciding equality and sign. `yes`, and every sign, rests on a proof.
#pragma once

#include "math/evidence/check.h"
#include "math/term/walk.h"

namespace reckon {

// yes: 0 wherever it is defined. no: not 0 at some allowed point.
Truth is_zero(const Expr& e);
// The algebraic part of is_zero alone: quick, and says only "proved" or "not proved".
bool reduces_to_zero(const Expr& e);
// One sign for all allowed values, or nothing.
std::optional<int> sign_of(const Expr& e);
Facts proved_facts(const Expr& e);  // Tries harder than e.facts(), and uses the assumptions.

// Proves, or else tests, that two values are the same: scalars, or lists and conditions of one shape.
Check check_same(const Expr& a, const Expr& b, const std::string& what);

// Rewrites gamma, factorial and binomial so that arguments that differ by a whole number share one gamma.
Expr in_shared_gammas(const Expr& e);
Expr expand_logarithms(const Expr& e);  // Only where the parts are known to be positive.
// Shifts each symbol with a lower or upper bound in the assumptions, so that its facts show that bound.
std::pair<Substitution, Substitution> bound_shifts();  // There, and back.

}  // namespace reckon
