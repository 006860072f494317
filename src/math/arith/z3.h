// The one bridge to Z3, which decides whether real and whole numbers can meet polynomial conditions.
//
// A formula is made by `and` and `or` of relations between polynomials with rational coefficients. Its symbols range
// over what their facts allow. Z3 sees them only as numbers, and runs in a fork, on one thread, from a fresh state.
//
// A confined worker can open no library. So one that lacks Z3 has the request sent again as isolated, and such a
// request goes to a worker that called load_z3() before it confined itself.
#pragma once

#include "math/term/effort.h"
#include "math/term/truth.h"
#include "math/term/walk.h"

namespace reckon {

enum class Z3Procedure : std::uint8_t {
  cells,    // Cylindrical decomposition. It is complete for real numbers, and takes whole ones as real.
  simplex,  // Complete for linear conditions, on whole numbers too. It has lemmas for products.
};

// `unknown` where the effort does not reach, and if Z3 is missing, crashes or runs out of memory.
Truth z3_can_meet(const Expr& formula, Z3Procedure procedure, Effort effort);
// Rational or algebraic values for those of the symbols that the formula has. It is not trusted.
std::optional<Substitution> z3_model(const Expr& formula, const Exprs& symbols, Z3Procedure procedure, Effort effort);

bool load_z3();
// Within a request, each question runs once: the kernel gets the answer that the search got.
void forget_z3_answers();

}  // namespace reckon
