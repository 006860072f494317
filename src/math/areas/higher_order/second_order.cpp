#include "math/areas/higher_order/second_order.h"

namespace reckon {

Exprs second_order_basis(const Expr&, const Expr&, const Expr&, const Scope&) { return {}; }

}  // namespace reckon
