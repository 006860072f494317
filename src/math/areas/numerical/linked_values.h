// The linear system of a boundary problem: each value on a mesh follows from the one before, and conditions tie some.
#pragma once

#include <map>
#include "math/oracles/ode_steps.h"

namespace reckon::ode {

// next = matrix*value + offset. Matrices are square, and given row by row.
struct Link {
  Vector matrix;
  Vector offset;
};

// The sum over the points of the mesh of matrix*value is `right`.
struct Ties {
  std::map<size_t, Vector> matrices;
  Vector right;
};

// By rotations, which are stable however the modes grow and decay. The values are not finite if the system is singular.
std::vector<Vector> solve_linked(const std::vector<Link>& links, const Ties& ties);

}  // namespace reckon::ode
