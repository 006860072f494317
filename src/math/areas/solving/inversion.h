// Single steps towards a real unknown. Each gives the values that it can take, with what each needs.
#pragma once

#include "math/areas/solving/zero_set.h"

namespace reckon {

ZeroSet real_polynomial_zeros(const Expr& f, const Expr& x, const Scope& scope);

// The u with f(u) = value, for the function of the call and a real value. Nothing if it has no known inverse.
std::optional<ZeroSet> preimages(const Expr& call, const Expr& value, const Scope& scope);
ZeroSet real_roots_of(const Expr& value, const Expr& exponent);   // The u with u^exponent = value.
ZeroSet lambert_branches(const Expr& value, const Scope& scope);  // The u with u*exp(u) = value.

// With each family replaced by those of its members that a sine can take.
std::vector<RealZero> within_unit_range(const std::vector<RealZero>& values, const Scope& scope);

Expr as_falling_product(const Expr& e);                     // If it is a binomial coefficient with a small lower index.
Expr as_part_of_pi(const Expr& angle, const Scope& scope);  // atan(2 - sqrt(3)) reads better as pi/12.

}  // namespace reckon
