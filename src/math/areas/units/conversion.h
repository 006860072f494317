// A quantity as a number times a unit.
#pragma once

#include "math/language/op.h"

namespace reckon {

struct Conversion : Question {
  explicit Conversion(Call& call) : Question(call), frame(call.frame) {}
  const Frame& frame;
  Expr quantity = required("quantity", takes::any, {.takes_solutions = true});
  Expr unit = required("unit", takes::held);
};

Candidate by_sizes_of_units(const Conversion& q);
std::optional<Statement> is_same_quantity(const Conversion& q, const Candidate& answer);
Check test_same_quantity(const Conversion& q, const Candidate& answer);

}  // namespace reckon
