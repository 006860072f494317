// The zeros and signs of a real function on a range, whose ends and coefficients may hold parameters.
#pragma once

#include "math/areas/integrals/premises.h"

namespace reckon {

struct OpenRange {
  Expr x;
  Expr from;  // The ends are real or infinite, and may be in either order.
  Expr to;

  bool is_finite() const { return !is_infinite(from) && !is_infinite(to); }
  int direction(CasePremises& premises) const;  // 1 if it rises.
  Expr signed_variable() const;                 // x, with the sign that the ends show it to have.
  Expr inner_point() const;
};

Facts facts_inside(const Expr& h, const OpenRange& range, const Scope& scope);
// For h analytic inside the range: places, in the range's direction, among which are all its zeros. Fails as `unable`
// if they are endless, or if some may have been missed.
Exprs zeros_inside(const Expr& h, const OpenRange& range, CasePremises& premises);
int sign_inside(const Expr& h, const OpenRange& range, CasePremises& premises);  // It has no zeros there, or is 0.

}  // namespace reckon
