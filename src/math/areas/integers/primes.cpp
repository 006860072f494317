// The methods use GMP's Baillie-PSW test, which no known composite passes, and the count of prime_count.h. The tests
// use FLINT's version of that test and its sieve, and are reached only at sizes that the kernel does not take.
#include "math/areas/integers/primes.h"

#include <cmath>

#include "math/areas/integers/certificates.h"
#include "math/areas/integers/factors.h"
#include "math/areas/integers/prime_count.h"
#include "math/arith/modular.h"
#include "math/kernel/integers.h"
#include "math/term/algebra.h"
#include "math/term/effort.h"
#include "math/term/flint_values.h"
// After FLINT's own.
#include <flint/ulong_extras.h>

namespace reckon {
namespace {

constexpr size_t kMostNeighbourDigits = 3500;    // The longest timeout crosses a gap of twice the usual length.
constexpr long kMostCounted = 100'000'000'000;   // It takes seconds.
constexpr long kLastPrimeIndex = 4'000'000'000;  // Its prime is just below that.
constexpr long kMostRecounted = 300'000'000;     // The sieve takes about a second.

using PrimeSieve = Owned<n_primes_struct, n_primes_clear>;

bool passes_gmp_test(const Integer& n) { return mpz_probab_prime_p(n.get_mpz_t(), 1) != 0; }

Check test_count_by_sieve(const Integer& limit, const Integer& count) {
  if (limit > kMostRecounted) return unchecked("a second sieve would take too long past 300 million");
  PrimeSieve primes(n_primes_init);
  long found = 0;
  while (n_primes_next(primes) <= limit) ++found;
  return exactly_if(found == count, "a second sieve gives the same count");
}

// Below the nth prime, and near it (Dusart, 2010).
long below_nth_prime(long n) {
  constexpr long kFirstBounded = 100;  // Before it the whole walk is short.
  constexpr double kDusartConstant = 2.1;
  if (n < kFirstBounded) return 1;
  const double logarithm = std::log(static_cast<double>(n));
  const double second = std::log(logarithm);
  return static_cast<long>(static_cast<double>(n) * (logarithm + second - 1 + (second - kDusartConstant) / logarithm));
}

}  // namespace

Candidate by_probable_prime(const WholeNumber& q) {
  if (q.n < 2 || (has_more_digits(q.n, kMostProvedDigits) && small_factors(q.n)[0].first != q.n)) return boolean(false);
  if (has_more_digits(q.n, kMostPrimalityDigits))
    fail(Fault::too_large, "Primality is tested up to {} digits.", kMostPrimalityDigits);
  require_time_for_powers(2, q.n);  // Even a composite takes one here, and one in the check.
  return boolean(passes_gmp_test(q.n));
}

Check test_primality(const WholeNumber& q, const Candidate& answer) {
  if (answer.value == boolean(true)) return test_prime(q.n);
  return tested_if(answer.value == boolean(false) && test_prime(q.n).refuted(), "it fails a second Baillie-PSW test");
}

Candidate nearest_prime(const Integer& n, int step) {
  constexpr double kPowersForEachBit = 0.025;  // A quarter of the usual gap, sifted by trial division, crossed twice.
  if (step < 0 && n <= 2) return Candidate::no_value("No prime is below 2.");
  Integer p = std::max(n, Integer(1));
  if (has_more_digits(p, kMostNeighbourDigits))
    fail(Fault::too_large, "Primes are searched for up to {} digits.", kMostNeighbourDigits);
  require_time_for_powers(kPowersForEachBit * static_cast<double>(bits_of(p)), p);
  while (!passes_gmp_test(p += step)) check_effort();
  return Expr(p);
}

Check test_nearest_prime(const Integer& n, int step, const Candidate& answer) {
  const std::optional<Integer> p = whole_value(answer);
  if (!p || *p < 2 || (*p - n) * step <= 0) return refuted();
  for (Integer k = std::max(n, Integer(1)) + step; k != *p; k += step) {
    if (test_prime(k).passed()) return refuted();
  }
  Check check = test_prime(*p);
  check.method = "each number on the way is composite, and " + check.method;
  return check;
}

Candidate by_counting_primes(const WholeNumber& q) {
  return Expr(count_primes(in_range(std::max(q.n, Integer(0)), 0, kMostCounted)));
}

Check test_prime_count(const WholeNumber& q, const Candidate& answer) {
  const std::optional<Integer> count = whole_value(answer);
  return count ? test_count_by_sieve(q.n, *count) : refuted();
}

Candidate by_walk_from_bound(const WholeNumber& q) {
  const long n = in_range(q.n, 1, kLastPrimeIndex);
  long p = below_nth_prime(n);
  PrimeSieve primes(n_primes_init);
  n_primes_jump_after(primes, p);
  for (long count = count_primes(p); count < n; ++count) p = static_cast<long>(n_primes_next(primes));
  return Expr(p);
}

Check test_nth_prime(const WholeNumber& q, const Candidate& answer) {
  const std::optional<Integer> p = whole_value(answer);
  return p && test_prime(*p).passed() ? test_count_by_sieve(*p, q.n) : refuted();
}

}  // namespace reckon
