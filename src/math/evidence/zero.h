// Deciding equality and sign. `yes`, and every sign, rests on a proof.
#pragma once

#include "math/evidence/check.h"
#include "math/kernel/normal_form.h"
#include "math/kernel/signs.h"
#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

// yes: 0 wherever it is defined. no: not 0 at some allowed point.
Truth is_zero(const Expr& e, const Scope& scope);
// One sign for all allowed values, or nothing.
std::optional<int> sign_of(const Expr& e, const Scope& scope);

// Proves, or else tests, that two values are the same: scalars, or lists and conditions of one shape.
Check check_same(const Expr& a, const Expr& b, const std::string& what, const Scope& scope);

}  // namespace reckon
