// A^T, A^n and A^-n. They are notation and not ops, so what is more than multiplying out is confirmed here.
#pragma once

#include "math/language/judgement.h"
#include "math/term/scope.h"

namespace reckon {

Judgement list_power(const Expr& base, const Expr& exponent, const Scope& scope);

}  // namespace reckon
