// Linear programs, exactly. GLPK proposes a vertex in doubles, FLINT solves for it and for its multipliers in rational
// numbers, and where rounding has misled GLPK, exact pivots by Bland's rule go on from there.
#pragma once

#include "math/kernel/linear_system.h"
#include "math/oracles/glpk.h"

namespace reckon {

struct Relaxation {
  std::optional<ScaledVector> point;  // Nothing if the rows cannot all hold.
  std::vector<Integer> ray;           // If there is one, the cost falls along it from the point, without end.
  // With no ray: the forms of the rows in these places, times these weights, add up to the cost times its weight.
  std::vector<std::pair<size_t, Integer>> weights;
  Integer weight_of_cost;  // It is 0 if there is no point.
};

class ExactSimplex {
 public:
  ExactSimplex(size_t columns, LinearForm cost);

  // A strict row is taken with its boundary. The rows must outlive this, since it knows them again by their addresses.
  Relaxation minimise(const std::vector<const LinearRow*>& rows);

 private:
  friend class ExactVertex;
  LinearForm cost_;
  LinearRows axes_;  // Each column alone.
  FloatingSimplex floating_;
  std::map<const LinearRow*, size_t> lines_;  // Where GLPK has each row of several columns, counted after the columns.
};

}  // namespace reckon
