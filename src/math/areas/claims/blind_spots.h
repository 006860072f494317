// Ways in which a claim can hold at every point that is tried, and still be false.
#pragma once

#include "math/areas/claims/points.h"

namespace reckon {

// With real values for two or more whole symbols. An inequality then rests on how near whole points come to a curve,
// and the first that is near may lie very far out.
bool fails_between_whole_values(const Hunt& hunt);

// Steps whose values say which formula holds. Only those in several symbols: on a line, boxes find each branch.
Exprs branch_choosers(const Expr& claim);

}  // namespace reckon
