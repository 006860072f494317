// Whether an integral with no parameters diverges at one of its ends, or at a place where it changes form.
#pragma once

#include "math/areas/integrals/definite.h"

namespace reckon {

enum class Divergence : std::uint8_t { none, upward, downward, both_ways, oscillating };

Divergence divergence_to(const Expr& value);  // Upward for inf, downward for -inf, and otherwise none.

// How it looks from values very near each end. This can mislead, so it only raises a question or confirms an answer.
Divergence sampled_divergence(const Integral& integral, const Scope& scope);

// Settles each end that looks divergent by a symbolic limit. Nothing if that leaves one open.
std::optional<Divergence> derived_divergence(const Integral& integral, const Scope& scope);

}  // namespace reckon
