// Values of parameters that a formula itself points to, and that samples near 1 would miss.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

// Each is one of the usual samples with one value changed, and keeps to the assumptions.
//
// On both sides of the zero of each sum such as a + 500, if the first `count` usual samples all lie on one side.
std::vector<Substitution> samples_across_shifts(const Expr& e, const Exprs& parameters, size_t count,
                                                const Scope& scope);
// With an even and an odd value for each parameter in the exponent of a base that holds x. Only then is the power real
// where that base is negative.
std::vector<Substitution> samples_with_whole_exponents(const Expr& e, const Expr& x, const Exprs& parameters,
                                                       const Scope& scope);

}  // namespace reckon
