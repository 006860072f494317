// Ways in which a claim can hold at every point that is tried, and still be false.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// Among the parts that its connectives join. One may fail on a sliver, or at a single point, that no sample meets.
bool has_inequality(const Expr& claim);

// Whether samples may keep to a part of what is assumed: to one branch of an equation that is linear in no symbol, or
// to one side of a cut that a confined complex symbol can cross.
bool may_leave_part_unseen(const Expr& claim, const Exprs& assumptions);

// A step has a value of its own at its very place, which only a linear argument lets a sample hit. Any function of
// whole numbers may have such values.
bool has_step_out_of_reach(const Expr& claim);

// Steps whose values say which formula holds. Only those in several symbols: on a line, boxes find each branch.
Exprs branch_choosers(const Expr& claim);

}  // namespace reckon
