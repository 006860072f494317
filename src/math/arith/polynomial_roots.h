// All complex roots of a polynomial: by radicals where they are short, else as root_of or as decimals.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

struct Root {
  Expr value;
  long multiplicity = 1;
};

// Real roots first and rising, where that can be told. Fails with `unable` if a factor with parameters is out of reach.
std::vector<Root> polynomial_roots(const Expr& polynomial, const Expr& x, const Scope& scope);

Expr square_root_up_to_sign(const Expr& e);       // sqrt(4*a^2*b) gives 2*a*sqrt(b).
Expr denest(const Expr& e);                       // sqrt(5 + 2*sqrt(6)) gives sqrt(2) + sqrt(3).
Expr normal_root_of(const Expr& root_of);         // Checks a root_of that a user wrote, and reduces its polynomial.
bool comes_before(const Expr& a, const Expr& b);  // The order of roots.

}  // namespace reckon
