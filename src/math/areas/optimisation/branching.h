// Branch and bound over whole columns and choices, with exact relaxations. Its tree is the proof of its bound.
#pragma once

#include "math/areas/optimisation/simplex.h"

namespace reckon {

struct BranchOutcome {
  std::optional<ScaledVector> point;  // The best that was found. It may lie on the boundary of a strict row.
  std::vector<Integer> ray;           // If there is one, the cost falls along it from the point, without end.
  bool is_finished = true;            // Else the effort ran out, and a better point may exist.
  Exprs tree;                         // For the rule `linear duality`, if it is finished and there is no ray.
};

// In the tree, the row that asks for a lower cost comes next after those of the system. Only the first `shown` of all
// these rows are named there.
BranchOutcome branch_and_bound(const LinearSystem& system, const LinearForm& cost, size_t shown);

}  // namespace reckon
