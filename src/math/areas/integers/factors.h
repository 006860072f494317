// A rational number as a product of primes, and the checks of that.
#pragma once

#include "math/language/op.h"

namespace reckon {

// A raw product: -1 if the number is negative, the prime powers above the line, rising, then those below it.
// 0, 1 and -1 are themselves.
Expr factor_number(const Rational& number);

// The raw product is the prime factorization of the number, in that form. The empty proof settles it, unless a prime
// is too long to prove. Nothing if the product has another shape.
std::optional<Statement> is_prime_factorization(const Rational& number, const Expr& product);

// The second route, for primes that are too long to prove. It takes probable primes, so it costs no proof.
Check check_factored_number(const Rational& number, const Expr& product);
Check test_prime(const Integer& n);  // FLINT's Baillie-PSW test, which is exact below 2^64. The methods use GMP's.

}  // namespace reckon
