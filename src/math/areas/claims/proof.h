// Looks for a proof of a claim about all the values that the assumptions allow.
#pragma once

#include "math/kernel/proof.h"
#include "math/term/scope.h"

namespace reckon {

// A proof that the kernel accepts, with the scope's assumptions as its hypotheses. Its effort is rationed.
std::optional<Proof> find_proof(const Expr& claim, const Scope& scope);

std::string describe(const Proof& proof, const Expr& claim);  // Its main step, for `check.method`.

}  // namespace reckon
