// The prime factors of whole numbers: how hard each part is tried, and when it is refused.
#pragma once

#include "math/arith/pari.h"

namespace reckon {

// Of a positive number, rising. The factors are probable primes. Fails with `too_large` if a composite part resists
// the elliptic curves, and has more digits than the sieve can take in the longest timeout. It ends as
// `out_of_time`, before the sieve starts, if that cannot fit in the time left.
PrimePowers prime_powers(const Integer& n);
std::vector<Integer> divisors_of(const Integer& n);  // Rising. At most a million.
Integer euler_totient(const Integer& n);
void forget_factors();  // Hard ones are kept, since an op and its check both ask.

}  // namespace reckon
