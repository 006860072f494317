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
// needs hold. They have no symbol but that count. A few members are written out.
std::vector<Family> members_that_meet(const Expr& family, const Exprs& needs, const Scope& scope);

// The counts of the members from `low` to `high`, and perhaps of their neighbours. Nothing if they are too many, or
// cannot be told.
std::optional<Exprs> counts_between(const Expr& family, const Expr& low, const Expr& high, const Scope& scope);

struct Span {  // Of counts. The ends are whole or infinite.
  Expr least;
  Expr most;
};

// The counts that meet the constraints, rising.
std::optional<std::vector<Span>> spans_where(const Exprs& constraints, const Scope& scope);

std::optional<Exprs> few_whole_numbers_in(const Expr& region, const Expr& x, const Scope& scope);

}  // namespace reckon
