// A proof is data: the name of a rule, its certificate, and proofs of the goals that the rule leaves. Any code may
// build one, since it counts for nothing until the kernel has followed it.
#pragma once

#include <string>
#include <vector>
#include "math/term/expr.h"

namespace reckon {

struct Proof {
  std::string rule = {};  // If empty, the rule that the statement's own form calls for.
  Exprs certificate = {};
  std::vector<Proof> parts = {};  // In the order of the goals. A goal past the last has the empty proof.
};

// As a term, in which form it can leave an attempt.
Expr as_term(const Proof& proof);
Proof as_proof(const Expr& term);

}  // namespace reckon
