// Primes, divisors and the functions that are read off a factorization.
#include "math/areas/integers/certificates.h"
#include "math/areas/integers/divisors.h"
#include "math/areas/integers/ops.h"
#include "math/areas/integers/primes.h"
#include "math/kernel/counts.h"
#include "math/kernel/integers.h"
#include "math/term/algebra.h"

namespace reckon {
namespace {

constexpr long kLongestStatedGap = 100'000;  // Seventy times the usual gap among the longest primes that are proved.
constexpr std::string_view kFromPrimePowers = "it is read off the prime factors, which multiply back";

std::optional<Statement> states_primality(const WholeNumber& q, const Candidate& answer) {
  if (answer.value == boolean(true)) return Statement{primality(q.n), "it passes a test that no composite passes"};
  if (answer.value != boolean(false)) return std::nullopt;
  return Statement{primality(q.n, false), q.n < 2 ? "primes start at 2" : "it fails a test that every prime passes"};
}

template <int Step>
std::optional<Statement> states_nearest_prime(const WholeNumber& q, const Candidate& answer) {
  if (!answer.has_value() && Step < 0) return Statement{relation("<=", q.n, 2), "primes start at 2"};
  const std::optional<Integer> p = whole_value(answer);
  const Integer start = std::max(q.n, Integer(1));
  if (!p || ::abs(*p - start) > kLongestStatedGap) return std::nullopt;
  Exprs parts = {primality(*p), relation(Step > 0 ? ">" : "<", *p, q.n)};
  for (Integer k = start + Step; (*p - k) * Step > 0; k += Step) parts.push_back(primality(k, false));
  return Statement{call("and", parts), "it is prime, and each number on the way is composite"};
}

template <int Step>
Op declare_nearest_prime(std::string_view name, std::string_view doc, Example example, std::string_view keywords) {
  return declare<WholeNumber>({
      .name = name,
      .doc = doc,
      .examples = {example},
      .keywords = keywords,
      .methods = {[](const WholeNumber& q) { return nearest_prime(q.n, Step); }},
      .statement = states_nearest_prime<Step>,
      .test = [](const WholeNumber& q, const Candidate& answer) { return test_nearest_prime(q.n, Step, answer); },
  });
}

std::optional<Statement> states_nth_prime(const WholeNumber& q, const Candidate& answer) {
  const std::optional<Integer> p = whole_value(answer);
  if (!p) return std::nullopt;
  return Statement{call("and", {primality(*p), has_count("prime_count", q.n, *p)}),
                   "it is prime, and a sieve counts that many primes up to it"};
}

std::optional<Statement> states_prime_count(const WholeNumber& q, const Candidate& answer) {
  if (!answer.has_value()) return std::nullopt;
  return Statement{has_count("prime_count", answer.value, q.n), "a sieve gives the same count"};
}

std::optional<Statement> states_divisors(const WholeNumber& q, const Candidate& answer) {
  if (!answer.has_value()) return Statement{equation(q.n, 0), "every whole number divides 0"};
  return Statement{has_divisors(::abs(q.n), answer.value), "each divides it, and the prime factors give that many"};
}

template <Expr (*HasValue)(const Integer& n, const Expr& value)>
std::optional<Statement> states_multiplicative(const WholeNumber& q, const Candidate& answer) {
  if (!answer.has_value()) return std::nullopt;
  return Statement{HasValue(q.n, answer.value), std::string(kFromPrimePowers)};
}

std::optional<Statement> states_divisor_sum(const DivisorSum& q, const Candidate& answer) {
  if (!answer.has_value()) return std::nullopt;
  return Statement{has_divisor_sum(q.n, q.k, answer.value), std::string(kFromPrimePowers)};
}

}  // namespace

std::vector<Op> prime_ops() {
  return {
      declare<WholeNumber>({
          .name = "is_prime",
          .doc = "Whether n is prime: proved up to 600 digits, and for Mersenne numbers; tested up to 25,000.",
          .examples = {{"is_prime(2^127 - 1)", "true"}, {"is_prime(561)", "false"}},
          .keywords = "primality composite ; check number",
          .methods = {by_probable_prime},
          .statement = states_primality,
          .test = test_primality,
      }),
      declare_nearest_prime<1>("next_prime", "The least prime above n.", {"next_prime(100)", "101"}, ""),
      declare_nearest_prime<-1>("prev_prime", "The greatest prime below n.", {"prev_prime(100)", "97"}, "previous"),
      declare<WholeNumber>({
          .name = "nth_prime",
          .doc = "The nth prime, where 2 is the first. n is at most 4 billion.",
          .examples = {{"nth_prime(1000)", "7919"}},
          .methods = {by_walk_from_bound},
          .statement = states_nth_prime,
          .test = test_nth_prime,
      }),
      declare<WholeNumber>({
          .name = "prime_count",
          .doc = "How many primes are at most n, up to 10^11.",
          .examples = {{"prime_count(10^6)", "78498"}},
          .keywords = "; number below count less up",
          .methods = {by_counting_primes},
          .statement = states_prime_count,
          .test = test_prime_count,
      }),
      declare<WholeNumber>({
          .name = "divisors",
          .doc = "The positive divisors, rising.",
          .examples = {{"divisors(28)", "[1, 2, 4, 7, 14, 28]"}},
          .keywords = "; factors all list proper",
          .methods = {by_listing_divisors},
          .statement = states_divisors,
          .certify = certify_by_factoring<WholeNumber>,
          .test = granting_primes(states_divisors),
      }),
      declare<WholeNumber>({
          .name = "totient",
          .doc = "Euler's phi: how many of 1 to n are coprime to n.",
          .examples = {{"totient(100)", "40"}},
          .keywords = "phi euler",
          .methods = {totient_by_primes},
          .statement = states_multiplicative<has_totient>,
          .certify = certify_by_factoring<WholeNumber>,
          .test = test_totient,
          .always_tested = true,
      }),
      declare<WholeNumber>({
          .name = "moebius",
          .doc = "The Moebius function: 0 if a square divides n, else -1 to the number of primes.",
          .examples = {{"moebius(30)", "-1"}},
          .keywords = "mobius mu squarefree",
          .methods = {moebius_by_primes},
          .statement = states_multiplicative<has_moebius>,
          .certify = certify_by_factoring<WholeNumber>,
          .test = test_moebius,
          .always_tested = true,
      }),
      declare<DivisorSum>({
          .name = "divisor_sigma",
          .doc = "The sum of the kth powers of the divisors. k = 0 counts them.",
          .examples = {{"divisor_sigma(12)", "28"}, {"divisor_sigma(12, 0)", "6"}},
          .keywords = "tau ; number count",
          .methods = {divisor_sum_by_primes},
          .statement = states_divisor_sum,
          .certify = certify_by_factoring<DivisorSum>,
          .test = test_divisor_sum,
          .always_tested = true,
      }),
  };
}

}  // namespace reckon
