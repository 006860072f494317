// The divisors of a number, and the functions that are read off its prime powers.
#pragma once

#include "math/areas/integers/primes.h"

namespace reckon {

Candidate by_listing_divisors(const WholeNumber& q);

Candidate totient_by_primes(const WholeNumber& q);
Check test_totient(const WholeNumber& q, const Candidate& answer);

Candidate moebius_by_primes(const WholeNumber& q);
Check test_moebius(const WholeNumber& q, const Candidate& answer);

struct DivisorSum : Question {
  using Question::Question;
  Integer n = required("n", takes::integer);
  Integer k = defaulted("k", takes::integer, "1");
};
Candidate divisor_sum_by_primes(const DivisorSum& q);
Check test_divisor_sum(const DivisorSum& q, const Candidate& answer);

}  // namespace reckon
