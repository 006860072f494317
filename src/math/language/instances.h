// The truth of a claim at one point, with the ops in it run.
#pragma once

#include "math/language/legacy.h"

namespace reckon {

// At one point. `unknown` also where a side has no value.
Truth truth_at(const Expr& claim, const Substitution& values, LegacyEvaluator& evaluator, const Scope& scope);

}  // namespace reckon
