// Short conditions for a union of regions of the parameters.
#pragma once

#include "math/term/scope.h"

namespace reckon {

// Each region is a conjunction of relations, and so is the result, but for one `or`. Within the scope it implies that
// some region holds.
Exprs union_of_regions(std::vector<Exprs> regions, const Scope& scope);

}  // namespace reckon
