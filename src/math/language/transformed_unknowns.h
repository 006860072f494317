// Lets the transform of an unknown function be an op's unknown, as in solve(equation, laplace(y(t), t, s)).
#pragma once

#include "math/language/evaluator.h"

namespace reckon {

// The call, run with a symbol in place of each such unknown. Nothing if it has none.
std::optional<Judgement> for_transformed_unknowns(const Op& op, const Expr& raw, const Frame& frame,
                                                  Evaluator& evaluator);

}  // namespace reckon
