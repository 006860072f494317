// Writes special functions in a few basic ones. Each rewrite holds off a thin set, as nearly_everywhere.h has it, and
// leaves what it cannot treat as it is.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

constexpr Heads kGammas = "gamma factorial binomial beta";
constexpr Heads kBessel = "besselj bessely besseli besselk";
constexpr Heads kWithSpecialForms = kGammas | kBessel | Heads("hyper");

// All of the rewrites below. Nothing if an identity that they show might fail on the thin set.
std::optional<Expr> in_special_bases(const Expr& e, const Scope& scope);

Expr in_gamma_basis(const Expr& e);
Expr in_basis_of_rational_gammas(const Expr& e);
Expr in_bessel_basis(const Expr& e);
Expr in_hypergeometric_basis(const Expr& e, const Scope& scope);

// These hold everywhere. Powers of related constants get one base: (sqrt(2) - 1)^x is (sqrt(2) + 1)^(-x).
Expr with_shared_constant_bases(const Expr& e);
// Whether a constant that is built from rationals and i by arithmetic and roots is 0. False says nothing.
bool is_below_root_bound(const Expr& e);

inline Expr rising_factorial(const Expr& u, long count) {
  Exprs factors;
  for (long k = 0; k < count; ++k) factors.push_back(u + k);
  return mul(factors);
}

}  // namespace reckon
