// The Taylor series of a holomorphic function at a point, with a bound on its rest.
#pragma once

#include "math/quadrature/tail_model.h"

namespace reckon {

struct BoundedTaylor {
  std::vector<ModelFactor> coefficients;
  Ball rest;             // Times the next power of the distance,
  Ball reach;            // for complex distances up to this.
  bool is_real = false;  // For real distances.
};

// Nothing unless f is seen to be holomorphic around the point.
std::optional<BoundedTaylor> bounded_taylor(const Expr& f, const Expr& x, const ModelFactor& point, long length);

ModelFactor value_at(const Expr& f, const Expr& x, const ModelFactor& point);

}  // namespace reckon
