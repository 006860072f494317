// Whole-number algorithms from PARI, where FLINT 2 has none or needs temporary files for them.
#pragma once

#include "expr/expr.h"

namespace reckon {

using PrimePowers = std::vector<std::pair<Integer, long>>;

// Of a positive number, rising. The factors are probable primes. Fails with `too_large` if a composite part that
// resists the quick methods has over 90 digits.
PrimePowers prime_powers(const Integer& n);
void forget_factors();  // They are kept, since an op and its check factor the same number.
std::vector<Integer> divisors_of(const Integer& n);  // Rising. At most a million.

bool passes_primality_proof(const Integer& n);
Integer count_primes(const Integer& limit);
std::optional<Integer> discrete_logarithm(const Integer& a, const Integer& base, const Integer& modulus);
std::optional<Integer> square_root_modulo_prime(const Integer& a, const Integer& prime);

std::string pari_version();

}  // namespace reckon
