// The period and the mean of a bounded periodic function of a real variable.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// How many periods each periodic function in c goes through as the phase grows by 1.
Exprs frequencies(const Expr& c, const Expr& phase);
std::optional<Expr> period_of_phase(const Expr& c, const Expr& phase);  // Of either sign.

bool has_mean_zero(const Expr& factor, const Expr& variable, const Expr& period);  // False says nothing.

}  // namespace reckon
