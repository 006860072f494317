// What the kernel can say of polynomials with rational coefficients, in any symbols.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// It has positive degree, and is no product of two that have. The rule "degree patterns" takes a variable and primes
// as its certificate. The empty proof takes FLINT's word.
Expr is_irreducible(const Expr& polynomial);

Expr share_no_factor(const Exprs& polynomials);  // Of positive degree.
// Whole numbers with no common divisor. The certificate is the multipliers with which they add up to 1.
Expr share_no_divisor(const Exprs& numbers);

// Modulo a prime below 2^64, for one symbol and whole coefficients.
Expr is_irreducible_modulo(const Expr& polynomial, const Integer& prime);
// Each coefficient is a multiple of the modulus, which is at least 2. A fraction stands for a product with an inverse.
Expr vanishes_modulo(const Expr& polynomial, const Integer& modulus);

}  // namespace reckon
