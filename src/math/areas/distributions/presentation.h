// The form in which a mean is shown.
#pragma once

#include "math/term/scope.h"

namespace reckon::chance {

// A sum of cases of the parameters becomes one list of cases, and a constant that is too long a decimal.
Expr presented(const Expr& mean, const Scope& scope);

struct Quotient {
  Expr value;
  Exprs conditions = {};  // They leave out the cases in which the divisor is 0.
};
std::optional<Quotient> presented_quotient(const Expr& part, const Expr& whole, const Scope& scope);

}  // namespace reckon::chance
