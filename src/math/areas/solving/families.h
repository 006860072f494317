// The members of a family, such as pi/6 + 2*pi*n, that meet some constraints. The count n is period_count().
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

struct Family {
  Expr value;
  Exprs conditions;  // On its count.
};

// Splits the family, thins it or puts conditions on its count, so that just the members are left at which all the
// constraints on x hold.
std::vector<Family> members_that_meet(const Expr& family, const Exprs& constraints, const Expr& x, const Scope& scope);

// The members from `low` to `high`, and perhaps their neighbours. Nothing if they are too many, or cannot be told.
std::optional<Exprs> members_between(const Expr& family, const Expr& low, const Expr& high, const Scope& scope);

}  // namespace reckon
