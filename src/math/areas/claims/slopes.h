// An equation with an indefinite integral is up to a constant on each stretch where its sides are smooth. So it says
// that their slopes agree, and no integral need be found.
#pragma once

#include "math/areas/claims/single_claim.h"

namespace reckon {

struct Slopes {
  Judgement claim;   // The relation between the slopes. It is real where the integrands are.
  Exprs real_sides;  // Where the other terms are real too.
};

// The variable of an indefinite integral that is a term of a side of this equation, but for a constant factor.
std::optional<Expr> variable_of_integration(const ClaimSite& site, const Expr& raw);
// It has an indefinite integral whose constant may matter.
bool hangs_on_constant(const Expr& raw);

// For = or != with such a term, or in the chain of one that has `variable`. Nothing for any other claim.
std::optional<Slopes> slopes_of(const ClaimSite& site, const Expr& raw, std::optional<Expr> variable = {});
Ruling rule_on_slopes(const ClaimSite& site, const Slopes& slopes, const Expr& raw);

}  // namespace reckon
