// What the integral transforms share: a variable that they remove, and another that the result is in.
#pragma once

#include "math/language/binders.h"

namespace reckon {

// The whole line counts, whatever is assumed of the name.
inline Facts facts_on_whole_line(Facts /*assumed*/, const Arguments& /*others*/) { return kReal; }

void refuse_shared_variable(const Expr& input, const Expr& variable);
void refuse_unknown_functions(const Expr& input);  // Once those that are only parameters are hidden.
Scope scope_without(const Scope& scope, const Exprs& variables);

// Of a condition that an inner op has put on the variable x, which runs from `low` to `high`.
Fate fate_in_transform(const Question& q, const Expr& condition, const Expr& x, const Expr& low, const Expr& high);

}  // namespace reckon
