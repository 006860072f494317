// A statement about matrices modulo a number. Its rule is among those of matrices.h.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// All three hold whole numbers, and the modulus divides each entry of a*b - c.
inline Expr is_product_modulo(const Expr& a, const Expr& b, const Expr& c, const Integer& modulus) {
  return predicate("product modulo", {a, b, c, modulus});
}

}  // namespace reckon
