#include "math/arith/factoring.h"

#include <algorithm>
#include <cmath>

#include "math/term/algebra.h"
#include "math/term/effort.h"
#include "math/term/flint_values.h"
// After FLINT's own.
#include <flint/fmpz_factor.h>

namespace reckon {
namespace {

constexpr long kLeastUntried = 25'000'000;  // Below it, what small_factors() leaves is prime.
constexpr size_t kSievedDigits = 67;        // Up to here the sieve is quicker than a search that may find nothing.
constexpr double kSieveSeconds = 15;        // What it takes at that size, whatever the factors.
constexpr double kDigitsPerDoubling = 3;    // Of the sieve's time.
constexpr size_t kMostSievedDigits = 80;    // What it splits in half the longest timeout.
constexpr size_t kMostSearchedDigits = 90;  // Past it, what a curve leaves is seldom within the sieve's reach.
constexpr size_t kMostTestedDigits = 5000;  // Past it, a test of each piece for primality takes seconds.
constexpr size_t kMostDivisors = 1'000'000;

std::map<Integer, PrimePowers> hard_factors;

size_t digits_of(const Integer& n) { return n.get_str().size(); }

// The bits of the factors to look for. Each curve costs more on a longer number.
long bits_sought(size_t digits) {
  constexpr std::array<std::pair<size_t, long>, 3> kBitsByDigits = {{{199, 54}, {999, 40}, {kMostTestedDigits, 20}}};
  return std::ranges::find_if(kBitsByDigits, [digits](const auto& row) { return digits <= row.first; })->second;
}

// Splits off the factors that FLINT's elliptic curves find in about a second. The pieces need not be prime.
std::map<Integer, long> split_quickly(const Integer& n) {
  const size_t digits = mpz_sizeinbase(n.get_mpz_t(), 10);
  if (digits <= kMostSearchedDigits || digits > kMostTestedDigits) return {{n, 1}};
  Owned<fmpz_factor_struct, fmpz_factor_clear> found(fmpz_factor_init);
  fmpz_factor_smooth(found, Fmpz(n), bits_sought(digits), 0);
  std::map<Integer, long> pieces;
  for (slong i = 0; i < found->num; ++i) {
    for (const auto& [base, times] : small_factors(to_integer(found->p + i)))  // Takes the root of a power.
      pieces[base] += times * static_cast<long>(found->exp[i]);
  }
  return pieces;
}

// The effort is counted and not timed, so neither load nor the timeout decides what is found. It grows with the
// number, since a larger factor must then come off before the sieve can take the rest.
std::optional<Integer> search_for_factor(const Integer& n) {
  constexpr long kFirstSmoothness = 150;    // Suits factors of ten digits. Each batch then goes half as far again.
  constexpr double kLastSmoothness = 4000;  // Suits factors of 18 digits, and is reached in a second or two.
  constexpr double kDigitsPerEffort = 9;    // So many more double the effort.
  constexpr long kSeedsPerBatch = 1024;     // More than a batch has curves, so that none comes twice.
  const double doublings = static_cast<double>(digits_of(n) - kSievedDigits) / kDigitsPerEffort;
  const long last = std::lround(kLastSmoothness * std::exp2(doublings));
  for (long smoothness = kFirstSmoothness, seed = 1; smoothness <= last;
       smoothness += smoothness / 2, seed += kSeedsPerBatch) {
    if (auto factor = factor_by_curves(n, smoothness, seed); factor && *factor != n) return factor;
  }
  return std::nullopt;
}

PrimePowers factor_piece(const Integer& n) {
  const size_t digits = digits_of(n);
  if (digits <= kSievedDigits) return factor_by_sieve(n);
  if (digits <= kMostTestedDigits && mpz_probab_prime_p(n.get_mpz_t(), 1) != 0) return {{n, 1}};
  if (const auto factor = digits <= kMostSearchedDigits ? search_for_factor(n) : std::nullopt) {
    PrimePowers powers = prime_powers(*factor);
    std::ranges::copy(prime_powers(n / *factor), std::back_inserter(powers));
    return powers;
  }
  if (digits > kMostSievedDigits) {
    fail(Fault::too_large,
         "A part of {} digits has no small factor, and composites are split only up to {} digits. Try is_prime.",
         digits, kMostSievedDigits);
  }
  require_time(kSieveSeconds * std::exp2(static_cast<double>(digits - kSievedDigits) / kDigitsPerDoubling));
  return factor_by_sieve(n);
}

PrimePowers factor_part(const Integer& n) {
  if (n < kLeastUntried) return {{n, 1}};
  if (n.fits_ulong_p()) return factor_by_sieve(n);  // Too quick to be worth keeping.
  if (const auto known = hard_factors.find(n); known != hard_factors.end()) return known->second;
  PrimePowers powers;
  for (const auto& [piece, times] : split_quickly(n)) {
    for (const auto& [prime, count] : factor_piece(piece)) powers.emplace_back(prime, times * count);
  }
  return hard_factors[n] = powers;
}

}  // namespace

PrimePowers prime_powers(const Integer& n) {
  std::map<Integer, long> powers;
  for (const auto& [part, times] : small_factors(n)) {
    for (const auto& [prime, count] : factor_part(part)) powers[prime] += times * count;
  }
  return {powers.begin(), powers.end()};
}

std::vector<Integer> divisors_of(const Integer& n) {
  std::vector<Integer> divisors = {1};
  for (const auto& [prime, times] : prime_powers(n)) {
    const size_t before = divisors.size();
    if (before * (times + 1) > kMostDivisors)
      fail(Fault::too_large, "There are over a million divisors. Try divisor_sigma(n, 0) to count them.");
    for (size_t i = 0; i < before * times; ++i) divisors.emplace_back(divisors[i] * prime);
  }
  std::ranges::sort(divisors);
  return divisors;
}

Integer euler_totient(const Integer& n) {
  Integer count = n;
  for (const auto& power : prime_powers(n)) count = count / power.first * (power.first - 1);
  return count;
}

void forget_factors() { hard_factors.clear(); }

}  // namespace reckon
