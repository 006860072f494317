// Whether an integral converges, and if not then how it fails.
#pragma once

#include "math/areas/integrals/definite.h"

namespace reckon {

enum class Divergence : std::uint8_t { none, upward, downward, both_ways, oscillating };

// Of the sum of two integrals. An infinity in one does not make up for an oscillation in the other.
Divergence combined(Divergence a, Divergence b);
Expr outcome_of(Divergence divergence);  // inf, -inf, or a text that says why there is no value.

Divergence divergence_of(const Integral& integral, CasePremises& premises);  // Fails as `unable` if it is not derived.
void need_convergence(const Integral& integral, CasePremises& premises);
std::optional<Evaluated> outcome_if_divergent(const Integral& integral, CasePremises& premises);
// Nothing if it is not derived, or depends on a parameter.
std::optional<Divergence> derived_divergence(const Integral& integral, const Scope& scope);

}  // namespace reckon
