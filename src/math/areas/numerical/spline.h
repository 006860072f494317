// A polynomial on each interval of a mesh, given by its value at the left end and its slopes at Gauss's nodes.
#pragma once

#include "math/areas/numerical/collocation_rule.h"

namespace reckon::ode {

struct Spline {
  const CollocationRule* rule;
  Vector mesh;
  std::vector<Vector> values;  // At each point of the mesh, on the left of any impulse.
  std::vector<Vector> jumps;   // The same, or empty where there is no impulse.
  std::vector<Vector> slopes;  // For each interval, node by node.

  size_t intervals() const { return slopes.size(); }
  size_t states() const { return values[0].size(); }
  Real width(size_t interval) const { return mesh[interval + 1] - mesh[interval]; }
  size_t index_of(Real point) const;  // In the mesh.

  Vector mixed_slopes(size_t interval, const Vector& weights) const;
  Vector value_by(size_t interval, const Vector& rise) const;  // With the weights of a rise.
  // The largest size of each state. One that is far below the others has a share of theirs, for it may be just noise.
  Vector scales() const;
  // For each interval, the size of the last terms of its Legendre series, as a share of the scales.
  Vector tails() const;
  Spline on_finer(const Vector& finer_mesh, const CollocationRule& other_rule) const;
  Spline moved(const Spline& change, Real share) const;
};

}  // namespace reckon::ode
