// Whether a number is prime, the primes beside it, and how many come before it.
#pragma once

#include "math/language/op.h"

namespace reckon {

struct WholeNumber : Question {
  using Question::Question;
  Integer n = required("n", takes::integer);
};

Candidate by_probable_prime(const WholeNumber& q);
Check test_primality(const WholeNumber& q, const Candidate& answer);

// The step is 1 for the next prime, and -1 for the one before.
Candidate nearest_prime(const Integer& n, int step);
Check test_nearest_prime(const Integer& n, int step, const Candidate& answer);

Candidate by_counting_primes(const WholeNumber& q);
Check test_prime_count(const WholeNumber& q, const Candidate& answer);

Candidate by_walk_from_bound(const WholeNumber& q);
Check test_nth_prime(const WholeNumber& q, const Candidate& answer);

}  // namespace reckon
