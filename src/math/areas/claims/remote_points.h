// Sources of points, as in points.h, for places that no sample reaches by chance. Each is led there by the claim.
#pragma once

#include "math/areas/claims/points.h"
#include "math/asymptotics/approach.h"
#include "math/term/truth.h"

namespace reckon {

// Where the argument of a function is at a special value, or just across a branch cut.
bool at_special_arguments(const Hunt& hunt, const Taker& take);
// Where a wave has a zero, a crest or a pole, far out too. For a whole symbol, as near to that as continued fractions
// get.
bool at_phases_of_waves(const Hunt& hunt, const Taker& take);
// Products of the first primes and of their powers, at which arithmetic functions take their extreme orders.
bool at_rich_numbers(const Hunt& hunt, const Taker& take);

// Exact places in the range at which the term may change form: a few of each periodic family. Some may be missing.
Exprs some_breaks(const Expr& e, const Expr& x, const Expr& low, const Expr& high);
// Whether the condition holds from some place on the way, by the asymptotics of its sides.
Truth is_met_close_to(const Expr& condition, const Approach& approach);
// Ever closer to each end of a symbol's range, and to each break from both sides. Sets `fails_at_end` if the
// asymptotics show that the sought condition holds close to one, whether or not a point is then taken.
bool towards_ends(const Hunt& hunt, const Taker& take, bool& fails_at_end);

// Whether, close to some end or break, a wave with no short period drives an equation across a jump or a branch cut.
bool has_unseen_end(const Hunt& hunt);

// In the boxes on which ranges cannot exclude the sought condition. A box that becomes too narrow to cut is offered as
// a decimal.
bool in_slivers(const Hunt& hunt, const Taker& take);

// For an equation, which may hold on one side of a break alone: on each side and at a zero of each critical part.
bool around_breaks(const Hunt& hunt, const Taker& take);

// Offers the values to x, beside some allowed values of the other symbols.
using ValuesOfSymbol =
    std::function<bool(const Hunt& line, const Expr& x, const std::function<bool(const Expr&)>& offer)>;
bool symbol_by_symbol(const Hunt& hunt, const Taker& take, const ValuesOfSymbol& values);

}  // namespace reckon
