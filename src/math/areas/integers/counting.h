// Combinatorial numbers: their methods, and the recurrences that test them at sizes that the kernel does not take.
#pragma once

#include "math/areas/integers/primes.h"

namespace reckon {

struct Selection : Question {
  using Question::Question;
  Integer n = required("n", takes::integer);
  Integer k = required("k", takes::integer);
};

// With symbols, these two are written in factorials and binomials.
struct OrderedSelection : Question {
  using Question::Question;
  Expr n = required("n", takes::scalar);
  Expr k = required("k", takes::scalar);
};
struct GroupSizes : Question {
  using Question::Question;
  Exprs sizes = required("sizes", takes::list);
};

Candidate arrangements_by_binomial(const OrderedSelection& q);
// The witnesses are the ways to choose each group from it and those before it.
Candidate multinomial_by_binomials(const GroupSizes& q);
Candidate derangements_by_halving(const WholeNumber& q);
Candidate factorial_by_gmp(const WholeNumber& q);
Candidate double_factorial_by_gmp(const WholeNumber& q);
Candidate binomial_by_gmp(const Selection& q);
Candidate fibonacci_by_gmp(const WholeNumber& q);
Candidate catalan_by_gmp(const WholeNumber& q);
Candidate bell_by_flint(const WholeNumber& q);
Candidate bernoulli_by_arb(const WholeNumber& q);
Candidate harmonic_by_adding(const WholeNumber& q);
Candidate partitions_by_arb(const WholeNumber& q);
Candidate stirling1_by_flint(const Selection& q);
Candidate stirling2_by_flint(const Selection& q);

Check test_arrangements(const OrderedSelection& q, const Candidate& answer);
Check test_multinomial(const GroupSizes& q, const Candidate& answer);
Check test_derangements(const WholeNumber& q, const Candidate& answer);
Check test_factorial(const WholeNumber& q, const Candidate& answer);
Check test_double_factorial(const WholeNumber& q, const Candidate& answer);
Check test_binomial(const Selection& q, const Candidate& answer);
Check test_fibonacci(const WholeNumber& q, const Candidate& answer);
Check test_catalan(const WholeNumber& q, const Candidate& answer);
Check test_bell(const WholeNumber& q, const Candidate& answer);
Check test_bernoulli(const WholeNumber& q, const Candidate& answer);
Check test_harmonic(const WholeNumber& q, const Candidate& answer);
Check test_partitions(const WholeNumber& q, const Candidate& answer);
Check test_stirling1(const Selection& q, const Candidate& answer);
Check test_stirling2(const Selection& q, const Candidate& answer);

}  // namespace reckon
