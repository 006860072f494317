// Whole-number algorithms from PARI, where FLINT 2 has none or needs temporary files for them.
#pragma once

#include "math/term/expr.h"

namespace reckon {

using PrimePowers = std::vector<std::pair<Integer, long>>;

PrimePowers factor_by_sieve(const Integer& n);  // After PARI's quicker methods. It takes as long as it needs.
// One batch of elliptic curves. It finds a prime for which the order of one of them is about that smooth.
std::optional<Integer> factor_by_curves(const Integer& n, long smoothness, long seed);

bool passes_primality_proof(const Integer& n);
std::optional<Integer> discrete_logarithm(const Integer& a, const Integer& base, const Integer& modulus);
std::optional<Integer> square_root_modulo_prime(const Integer& a, const Integer& prime);

std::string pari_version();

}  // namespace reckon
