// The bridge to DSDP, which solves semidefinite programs in floating point.
#pragma once

#include <optional>
#include <vector>
#include "math/term/effort.h"

namespace reckon {

struct BlockEntry {  // Counted from 0, with row <= column.
  int block;
  int row;
  int column;
  double weight;
};

struct BlockEquation {  // The weighted entries add up to the value. They are sorted by block, and there is at least
                        // one.
  std::vector<BlockEntry> entries;
  double value;
};

using DenseBlock = std::vector<std::vector<double>>;

// Positive semidefinite matrices of these sizes that nearly meet the equations, which must be independent. They are
// far inside the set of all such, so their rank is the greatest that there is.
std::optional<std::vector<DenseBlock>> semidefinite_point(Effort effort, const std::vector<int>& sizes,
                                                          const std::vector<BlockEquation>& equations);

}  // namespace reckon
