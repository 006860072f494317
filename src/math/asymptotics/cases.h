// Does some work once for each case of the parameters that it asks about, and joins the cases that agree.
#pragma once

#include "math/asymptotics/branch.h"

namespace reckon {

struct Case {
  Exprs conditions;  // On the parameters, beyond what is assumed.
  Expr outcome;
};

// Together they cover all values, and two that overlap agree there. Where the work fails or uses up its effort, the
// outcome is no_outcome(). The generic cases come first.
std::vector<Case> cases_of(const Scope& scope, const std::function<std::optional<Expr>(Branch&)>& work);
Expr no_outcome();
// For cases that are to be shown: without the generic ones that are proved to hold no values. It may load Z3.
std::vector<Case> without_empty(std::vector<Case> cases, const Scope& scope);
bool is_generic(const Case& each);  // It has an outcome, and no equation among its conditions.

}  // namespace reckon
