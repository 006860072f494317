// The names that engineers give to standard signals, such as u(t - 2) and delta(t). Each could also be an
// unknown function, and is one if it is differentiated.
#pragma once

#include "math/language/judgement.h"

namespace reckon {

// Where a transform of an unknown function can stay in the result, a name as common as u needs more to be a step.
enum class ShortNames : std::uint8_t { are_steps, are_steps_if_used_so, are_responses };

// Each becomes its formula, and a note says which.
Expr with_named_signals(const Expr& e, const Expr& t, ShortNames names, Remarks& remarks);

}  // namespace reckon
