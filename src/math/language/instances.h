// The truth of a claim at one point, with the ops in it run.
#pragma once

#include "math/language/question.h"
#include "math/term/truth.h"

namespace reckon {

// `unknown` also where a side has no value, or one that is unchecked. The answer then rests on the ops that were run.
Truth truth_at(const Expr& claim, const Substitution& values, const Question& question, const Scope& scope);

}  // namespace reckon
