// Proofs and counterexamples for a claim about all the values that the assumptions allow.
#pragma once

#include "math/language/legacy.h"

namespace reckon {

// A proof that the kernel accepts, with the scope's assumptions as its hypotheses.
std::optional<Proof> find_proof(const Expr& claim, const Scope& scope);

std::optional<std::string> find_argument(const Expr& claim, LegacyEvaluator& evaluator,
                                         const Scope& scope);  // Names its method.

struct Trial {
  std::optional<Substitution> counterexample;  // Allowed by the assumptions; both sides have values there.
  int held = 0;                                // At how many points the claim held, or nearly.
};
// `briefly` tries only a few simple points.
Trial look_for_counterexample(const Expr& claim, const Exprs& denominators, LegacyEvaluator& evaluator, bool briefly,
                              const Scope& scope);

std::vector<Substitution> simple_points(const Exprs& symbols);  // Different ones, the simplest first.

}  // namespace reckon
