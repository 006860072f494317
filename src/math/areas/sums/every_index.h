// What holds of a term at each of k = 0, 1, 2, ..., however far out.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

struct FinalSign {
  int sign;  // 1 or -1.
  Integer from;
};

std::optional<FinalSign> final_sign(const Expr& u, const Expr& k);  // Of a real u with no parameters.

// Each fails as `unable` if it cannot tell. What the parameters need for there to be no such index is added to `needs`.
std::optional<Integer> index_of_zero(const Expr& u, const Expr& k, const Scope& scope, Exprs& needs);
std::optional<Integer> index_of_pole(const Expr& term, const Expr& k, const Scope& scope, Exprs& needs);

}  // namespace reckon
