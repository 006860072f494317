// Short formulas for an unknown. It only undoes functions and solves quadratics, so it ends soon where there is none.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon::first_order {

// The values of y at which e is `value`. Of a periodic family, it gives the members next to 0. A square root is
// cleared, so some may belong to its other sign.
Exprs isolate(const Expr& e, const Expr& value, const Expr& y, const Scope& scope);
// A polynomial in the same symbols that has the zeros of e, if e is linear in one square root that holds y.
std::optional<Expr> without_square_root(const Expr& e, const Expr& y);

}  // namespace reckon::first_order
