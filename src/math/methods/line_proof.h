// Proofs by the signs between isolated roots. kernel/line.h says which conditions they reach.
#pragma once

#include "math/kernel/proof.h"

namespace reckon {

// For a statement whose only symbol is x, which is real. That A and B are equivalent is (not A or B) and (not B or A).
// A point where a relation divides by 0 is passed over, so say `denominator != 0` beside it where that matters.
std::optional<Proof> proof_on_line(const Expr& statement, const Exprs& hypotheses, const Expr& x);

// Values of x at which, between them, the conditions hold in every way that they can: a short rational in each stretch,
// and then each exact landmark. For a whole x, the whole numbers next to those.
Exprs places_on_line(const Exprs& conditions, const Expr& x);

}  // namespace reckon
