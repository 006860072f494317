// Statements about all unknown functions and indexed names.
#pragma once

#include "math/kernel/rule.h"

namespace reckon {

// The condition holds, whatever its unknowns are. With no certificate, it is left as a goal with a symbol for each
// opaque term. The certificate normal_folds() puts its sums in their normal form first. A count and the whole number
// that it starts from ask for induction, which leaves the start and the step as statements of this kind.
Expr for_all_unknowns(const Expr& condition);
inline Expr normal_folds() { return Expr::text("normal folds"); }

std::vector<Rule> unknown_rules();

}  // namespace reckon
