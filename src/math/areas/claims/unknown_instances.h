// Instances of a claim about unknown functions and indexed names: formulas or values for them, and short ranges.
#pragma once

#include "math/areas/claims/claim.h"
#include "math/kernel/proof.h"
#include "math/term/interpretation.h"

namespace reckon {

struct ClaimInstance {
  Exprs rows;   // Equations, as f(x) = x^2 and n = 2. Formulas come first.
  Proof proof;  // Of the statement below.
};

Exprs declared_members(const Assertion& q);  // The names such as x_i in 'assume', for the families that are used.

// A closed statement: the rows meet the premises, and if `fails`, they give the claim a value and it fails. For that,
// an assumption such as a_(n + 1) = 2*a_n must hold for all values of its symbols, since it may be meant so.
Expr is_instance_of_claim(const Assertion& q, const Exprs& rows, bool fails);
std::optional<ClaimInstance> find_claim_instance(const Assertion& q, bool fails);

}  // namespace reckon
