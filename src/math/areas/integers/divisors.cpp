// Each function here is multiplicative, so it is the product of its values at the prime powers of n > 0. The kernel
// forms that product too, so the tests take another road: a sum over the divisors.
#include "math/areas/integers/divisors.h"

#include "math/areas/integers/factors.h"
#include "math/arith/factoring.h"
#include "math/term/algebra.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr size_t kMostAddedDivisors = 200'000;  // A fraction of a second.

enum class Divisors : std::uint8_t { all, squarefree };

const Integer& positive_number(const Integer& n) {
  if (n <= 0) fail(Fault::bad_input, "The number must be positive, not {}.", quote(n));
  return n;
}

// The sign is -1 to the number of the divisor's prime factors.
Check test_sum_over(Divisors which, const Integer& n, const Candidate& answer,
                    const std::function<Expr(const Integer& divisor, int sign)>& term) {
  const Check factored = check_factored_number(n, factor_number(n));
  if (!answer.has_value() || factored.refuted()) return refuted();
  std::vector<std::pair<Integer, int>> divisors = {{1, 1}};
  for (const auto& [p, k] : prime_powers(n)) {
    const size_t more = divisors.size() * (which == Divisors::all ? k : 1);
    if (divisors.size() + more > kMostAddedDivisors) return unchecked("it has too many divisors to add up");
    for (size_t i = 0; i < more; ++i) divisors.emplace_back(Integer(divisors[i].first * p), -divisors[i].second);
  }
  Exprs terms;
  for (const auto& [d, sign] : divisors) terms.push_back(term(d, sign));
  return tested_if(add(terms) == answer.value, "it equals its sum over the divisors; " + factored.method);
}

}  // namespace

Candidate by_listing_divisors(const WholeNumber& q) {
  if (q.n == 0) return Candidate::no_value("Every whole number divides 0.");
  const std::vector<Integer> all = divisors_of(::abs(q.n));
  return list(Exprs(all.begin(), all.end()));
}

Candidate totient_by_primes(const WholeNumber& q) { return Expr(euler_totient(positive_number(q.n))); }

Check test_totient(const WholeNumber& q, const Candidate& answer) {
  return test_sum_over(Divisors::squarefree, q.n, answer,
                       [&q](const Integer& d, int sign) { return Integer(sign * q.n / d); });
}

Candidate moebius_by_primes(const WholeNumber& q) {
  int value = 1;
  for (const auto& power : prime_powers(positive_number(q.n))) value *= power.second == 1 ? -1 : 0;
  return Expr(value);
}

Check test_moebius(const WholeNumber& q, const Candidate& answer) {
  return test_sum_over(Divisors::squarefree, q.n, answer,
                       [&q](const Integer& d, int sign) { return d == q.n ? sign : 0; });
}

Candidate divisor_sum_by_primes(const DivisorSum& q) {
  Exprs factors;
  for (const auto& [p, times] : prime_powers(positive_number(q.n))) {
    const Expr ratio = pow(p, q.k);
    factors.push_back(q.k == 0 ? Expr(times + 1) : (pow(ratio, times + 1) - 1) / (ratio - 1));
  }
  return mul(factors);
}

Check test_divisor_sum(const DivisorSum& q, const Candidate& answer) {
  return test_sum_over(Divisors::all, q.n, answer, [&q](const Integer& d, int /*sign*/) { return pow(d, q.k); });
}

}  // namespace reckon
