// How many primes there are up to a limit, in about limit^(3/4) steps and with no list of them.
//
// Let S(v) count the numbers from 2 to v that are prime or have no factor among the primes sieved so far. Sieving by p
// takes S(v/p) - S(p - 1) from S(v), for each v from p^2 up. Only the values v = floor(limit/k) are ever needed.
#pragma once

namespace reckon {

long count_primes(long limit);

}  // namespace reckon
