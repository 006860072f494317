// The methods of sum and product over an infinite range, and their test.
#pragma once

#include "math/areas/sums/fold_methods.h"

namespace reckon {

std::vector<FoldMethod> endless_methods();
Check test_endless(const Fold& q, const Candidate& answer);

// A candidate's first witness, where it comes from one of these methods.
inline Expr derived_total() { return Expr::text("derived total"); }
inline Expr enclosed_total() { return Expr::text("enclosed total"); }

}  // namespace reckon
