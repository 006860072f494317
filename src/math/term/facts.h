// Infers whether a value is real, whole, positive or nonzero from its shape. Never guesses.
#pragma once

#include "math/term/expr.h"

namespace reckon {

Facts infer_facts(const Expr& e);

// The shape of sqrt(3) - 1 does not give its sign. This layer has no ball arithmetic, so the worker lends it some.
using ConstantOracle = Facts (*)(const Expr& constant);
void set_constant_oracle(ConstantOracle oracle);

// Whether a condition holds, if the facts settle it.
std::optional<bool> decide(const Expr& condition);

}  // namespace reckon
