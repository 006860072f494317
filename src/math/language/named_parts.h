// Looks into a raw tree and into what its names are defined as.
#pragma once

#include "math/language/evaluator.h"

namespace reckon {

// The body of a defined function is not reached.
bool any_part_through_names(const Evaluator& evaluator, const Expr& raw, const Predicate& wanted);

}  // namespace reckon
