// Collocation on [0, 1]: the polynomial that starts at a given value, and has given slopes at the nodes.
#pragma once

#include "math/oracles/ode_steps.h"

namespace reckon::ode {

class CollocationRule {
 public:
  static CollocationRule gauss(size_t stages);  // Of order 2*stages, with no node at an end.
  static CollocationRule radau(size_t stages);  // Of order 2*stages - 1, with its last node at 1.

  size_t stages() const { return nodes.size(); }
  // The weights of the slopes at the nodes:
  Vector slope_at(Real x) const;
  Vector rise_to(Real x) const;
  Vector legendre_coefficient(size_t degree) const;  // In the series of the slope.

  Vector nodes;
  Vector weights;             // The rise to 1.
  std::vector<Vector> rises;  // To each node.

 private:
  CollocationRule(Vector own_nodes, Vector gauss_nodes);

  Vector quadrature_nodes_;
  Vector quadrature_weights_;
};

}  // namespace reckon::ode
