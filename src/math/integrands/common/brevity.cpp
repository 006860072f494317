#include "math/integrands/common/brevity.h"

#include <algorithm>

namespace reckon {

size_t printed_size(const Expr& e) {
  if (e.is_number()) return e == -1 ? 0 : e.is_integer() || ::abs(e.integer()) == 1 ? 1 : 2;
  size_t total = e.is(Kind::add) || e.is(Kind::mul) || e.is(Kind::pow) ? 0 : 1;
  for (const Expr& part : e.args()) total += printed_size(part);
  return total;
}

Expr shortest_of(const Exprs& forms) { return std::ranges::min(forms, {}, printed_size); }

}  // namespace reckon
