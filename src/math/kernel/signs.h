// The sign of a term, from its shape, its factors and the bounds that are assumed.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

Facts proved_facts(const Expr& e, const Scope& scope);  // Tries harder than e.facts(), and uses the assumptions.
// Shifts each symbol with a lower or upper bound in the assumptions, so that its facts show that bound.
std::pair<Substitution, Substitution> bound_shifts(const Scope& scope);  // There, and back.

}  // namespace reckon
