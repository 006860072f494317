// Primes, factors and the functions that are read off a factorization.
#include <cmath>

#include "math/areas/integers/factors.h"
#include "math/areas/integers/ops.h"
#include "math/areas/integers/prime_count.h"
#include "math/arith/factoring.h"
#include "math/arith/flint_values.h"
#include "math/arith/modular.h"
#include "math/arith/pari.h"
#include "math/arith/reach.h"
#include "math/language/legacy.h"
#include "math/term/print.h"
// After FLINT's own.
#include <flint/ulong_extras.h>

namespace reckon {
namespace {

constexpr size_t kTestedDigits = 8000;     // A prime of this size is tested twice in about half the default time.
constexpr size_t kSearchedDigits = 1500;   // Likewise a gap of the usual length.
constexpr double kTestCostExponent = 2.5;  // One product for each bit, and GMP's take about the power 1.5.
constexpr long kMaxSieved = 100'000'000'000;
constexpr long kMaxRecounted = 300'000'000;

bool is_probable_prime(const Integer& n) {
  const size_t reach = size_in_reach(kTestedDigits, kTestCostExponent);
  if (n > 1 && has_more_digits(n, reach)) {
    if (small_factors(n).begin()->first != n) return false;
    fail(Fault::too_large, "Primality is tested up to {} digits. A longer 'timeout' allows more.", reach);
  }
  return n > 1 && mpz_probab_prime_p(n.get_mpz_t(), 1) != 0;
}

Check check_primality(const Integer& n, bool claimed) {
  if (claimed) return test_prime(n);
  if (n < 2) return exactly("primes start at 2");
  return exactly_if(fmpz_is_probabprime(Fmpz(n)) == 0,
                    "a divisor or a Miller-Rabin witness shows that it is composite");
}

const Integer& positive(const Args& a) {
  if (a.integer(0) <= 0) fail(Fault::bad_input, "The number must be positive, not {}.", quote(a[0]));
  return a.integer(0);
}

Answer neighbour_prime(Integer n, int step) {
  // The gaps grow in step with the digits.
  if (const size_t reach = size_in_reach(kSearchedDigits, kTestCostExponent + 1); has_more_digits(n, reach))
    fail(Fault::too_large, "Primes are searched for up to {} digits. A longer 'timeout' allows more.", reach);
  if (step < 0 && n <= 2) fail(Fault::undefined, "No prime is below 2.");
  n = std::max(n, Integer(1));
  while (!is_probable_prime(n += step)) {
  }
  return Expr(n);
}

Check check_neighbour(const Integer& from, const Expr& answer, int step) {
  if ((answer.integer() - from) * step <= 0) return refuted();
  for (Integer n = std::max(from, Integer(1)) + step; n != answer.integer(); n += step) {
    if ((answer.integer() - n) * step < 0 || fmpz_is_probabprime(Fmpz(n)) != 0) return refuted();
  }
  Check check = test_prime(answer.integer());
  check.method += ", and each number on the way is composite";
  return check;
}

// FLINT's sieve, for a second count.
long sieved_count(long limit) {
  n_primes_t primes;
  n_primes_init(primes);
  long count = 0;
  while (static_cast<long>(n_primes_next(primes)) <= limit) ++count;
  n_primes_clear(primes);
  return count;
}

Check check_count(const Integer& limit, const Integer& count) {
  if (limit > kMaxRecounted) return unchecked("a second sieve would take too long past 300 million");
  return exactly_if(sieved_count(limit < 0 ? 0 : limit.get_si()) == count, "a second sieve gives the same count");
}

Answer nth_prime(const Args& a) {
  const long n = a.within(0, 1, 4'000'000'000);
  const double logarithm = std::log(static_cast<double>(std::max(n, 3L)));
  // Dusart's lower bound, from which a short walk remains.
  const double bound =
      static_cast<double>(n) * (logarithm + std::log(logarithm) - 1 + (std::log(logarithm) - 2.1) / logarithm);
  long p = n < 100 ? 1 : static_cast<long>(bound);
  Owned<n_primes_struct, n_primes_clear> primes(n_primes_init);
  n_primes_jump_after(primes, p);
  for (long count = count_primes(p); count < n; ++count) p = static_cast<long>(n_primes_next(primes));
  return Expr(p);
}

// f(n) is the product of value(p, k) over the prime powers.
Method multiplicative(const std::function<Expr(const Args&, const Expr& p, long k)>& value) {
  return [value](const Args& a) {
    Exprs factors;
    for (const auto& [p, k] : prime_powers(positive(a))) factors.push_back(value(a, p, k));
    return mul(factors);
  };
}

// Checks against the same function's sum over the divisors, on a factorization that is proved.
Checker by_divisor_sum(const std::function<Expr(const Args&, const Integer& d, int moebius_of_d)>& term,
                       bool squarefree_only) {
  return [term, squarefree_only](const Args& a, const Expr& answer) {
    const Expr factors = factor_number(a.integer(0));
    Check check = check_factored_number(a.integer(0), factors);
    std::vector<std::pair<Integer, int>> divisors = {{1, 1}};
    for (const auto& [p, k] : prime_powers(a.integer(0))) {
      const size_t before = divisors.size();
      if (before > 200'000 / static_cast<size_t>(squarefree_only ? 2 : k + 1))
        return unchecked("it has too many divisors to add up");
      for (size_t i = 0; i < before * (squarefree_only ? 1 : k); ++i)
        divisors.emplace_back(divisors[i].first * p, -divisors[i].second);
    }
    Exprs terms;
    for (const auto& [d, sign] : divisors) terms.push_back(term(a, d, sign));
    check.method = "equals its sum over the divisors; " + check.method;
    return add(terms) == answer ? check : refuted();
  };
}

Check check_divisors(const Args& a, const Expr& answer) {
  const Integer n = ::abs(a.integer(0));
  size_t count = 1;
  for (const auto& power : prime_powers(n)) count *= power.second + 1;
  const bool rising = std::ranges::adjacent_find(
                          answer.args(), [](const Expr& x, const Expr& y) { return !(x < y); }) == answer.args().end();
  const bool divide =
      std::ranges::all_of(answer.args(), [&n](const Expr& d) { return d.integer() > 0 && n % d.integer() == 0; });
  return weaker(
      exactly_if(rising && divide && count == answer.size(), "each divides it, and the prime factors give that many"),
      check_factored_number(n, factor_number(n)));
}

}  // namespace

std::vector<Op> prime_ops() {
  return from_legacy({
      {"is_prime",
       "n:integer",
       "Whether n is prime: proved up to 600 digits, and for Mersenne numbers; tested up to 8,000.",
       {{"is_prime(2^127 - 1)", "true"}, {"is_prime(561)", "false"}},
       {[](const Args& a) { return boolean(is_probable_prime(a.integer(0))); }},
       [](const Args& a, const Expr& answer) { return check_primality(a.integer(0), answer == boolean(true)); },
       "primality composite test"},
      {"next_prime",
       "n:integer",
       "The least prime above n.",
       {{"next_prime(100)", "101"}},
       {[](const Args& a) { return neighbour_prime(a.integer(0), 1); }},
       [](const Args& a, const Expr& answer) { return check_neighbour(a.integer(0), answer, 1); }},
      {"prev_prime",
       "n:integer",
       "The greatest prime below n.",
       {{"prev_prime(100)", "97"}},
       {[](const Args& a) { return neighbour_prime(a.integer(0), -1); }},
       [](const Args& a, const Expr& answer) { return check_neighbour(a.integer(0), answer, -1); },
       "previous"},
      {"nth_prime",
       "n:integer",
       "The nth prime, where 2 is the first. n is at most 4 billion.",
       {{"nth_prime(1000)", "7919"}},
       {nth_prime},
       [](const Args& a, const Expr& answer) {
         return weaker(check_count(answer.integer(), a.integer(0)), test_prime(answer.integer()));
       }},
      {"prime_count",
       "n:integer",
       "How many primes are at most n, up to 10^11.",
       {{"prime_count(10^6)", "78498"}},
       {[](const Args& a) { return Expr(count_primes(a.within(0, -kMaxSieved, kMaxSieved))); }},
       [](const Args& a, const Expr& answer) { return check_count(a.integer(0), answer.integer()); },
       "number below"},
      {"divisors",
       "n:integer",
       "The positive divisors, rising.",
       {{"divisors(28)", "[1, 2, 4, 7, 14, 28]"}},
       {[](const Args& a) {
         if (a[0] == 0) fail(Fault::undefined, "Every whole number divides 0.");
         const std::vector<Integer> all = divisors_of(::abs(a.integer(0)));
         return list(Exprs(all.begin(), all.end()));
       }},
       check_divisors},
      {"totient",
       "n:integer",
       "Euler's phi: how many of 1 to n are coprime to n.",
       {{"totient(100)", "40"}},
       {multiplicative(
           [](const Args&, const Expr& p, long k) { return Expr(Integer(p.integer() - 1)) * pow(p, k - 1); })},
       by_divisor_sum([](const Args& a, const Integer& d, int sign) { return Expr(Integer(sign * a.integer(0) / d)); },
                      true)},
      {"moebius",
       "n:integer",
       "The Moebius function: 0 if a square divides n, else -1 to the number of primes.",
       {{"moebius(30)", "-1"}},
       {multiplicative([](const Args&, const Expr&, long k) { return k == 1 ? -1 : 0; })},
       by_divisor_sum([](const Args& a, const Integer& d, int sign) { return a.integer(0) == d ? sign : 0; }, true),
       "mobius mu squarefree"},
      {"divisor_sigma",
       "n:integer, k:integer=1",
       "The sum of the kth powers of the divisors. k = 0 counts them.",
       {{"divisor_sigma(12)", "28"}, {"divisor_sigma(12, 0)", "6"}},
       {multiplicative([](const Args& a, const Expr& p, long k) {
         return a[1] == 0 ? Expr(k + 1) : (pow(p, a[1] * (k + 1)) - 1) / (pow(p, a[1]) - 1);
       })},
       by_divisor_sum([](const Args& a, const Integer& d, int) { return pow(d, a[1]); }, false),
       "number"},
  });
}

}  // namespace reckon
