// A statement about the bits of whole numbers. Its rule is among those of counts.h.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// In two's complement, each bit of the value is set just if all of the numbers have it (for "bit_and"), if some has it
// ("bit_or"), or if an odd number of them have it ("bit_xor").
inline Expr combines_bits(std::string_view operation, const Exprs& numbers, const Expr& value) {
  return predicate("bits", {Expr::text(std::string(operation)), list(numbers), value});
}

}  // namespace reckon
