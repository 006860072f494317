#include "math/kernel/counts.h"

#include <algorithm>
#include <numeric>
#include "base/text.h"
#include "math/kernel/rule.h"
#include "math/term/algebra.h"

namespace reckon {
namespace {

// Each definition takes about a tenth of a second at its bound.
constexpr long kMostCountedBits = 4'000'000;
constexpr long kMostStirlingRows = 1000;
constexpr long kMostCountedTerms = 20'000;
constexpr long kMostKernelSieved = 20'000'000;

long index_within(const Integer& n, long most) {
  if (n < 0 || n > most) fail(Fault::unable, "The definition does not reach this far.");
  return n.get_si();
}

// from*(from - step)*..., in halves so that the factors are of one size.
Integer falling_product(const Integer& from, const Integer& count, long step = 1) {
  const long half = index_within(count, kMostCountedBits / static_cast<long>(bits_of(from))) / 2;
  if (half == 0) return count == 0 ? 1 : from;
  return falling_product(from, half, step) * falling_product(from - half * step, count - half, step);
}

Integer choices_of(const Integer& n, Integer k) {
  if (n >= 0) k = std::min(k, Integer(n - k));
  return k < 0 ? Integer(0) : Integer(falling_product(n, k) / falling_product(k, k));
}

// F(n) and F(n + 1), from those at half of n.
std::pair<Integer, Integer> fibonacci_pair(long n) {
  if (n == 0) return {0, 1};
  const auto [a, b] = fibonacci_pair(n / 2);
  const Integer even = a * (2 * b - a);
  const Integer odd = a * a + b * b;
  return n % 2 == 0 ? std::pair(even, odd) : std::pair(odd, Integer(even + odd));
}

// A new thing starts a part, or else joins one of k subsets, or follows one of the m things in their cycles.
std::vector<Integer> stirling_numbers(const Integer& n, bool cycles) {
  std::vector<Integer> row(index_within(n, kMostStirlingRows) + 1);
  row[0] = 1;
  for (long m = 0; m < n; ++m) {
    for (long k = m + 1; k >= 0; --k) row[k] = row[k] * (cycles ? m : k) + (k > 0 ? row[k - 1] : 0);
  }
  return row;
}

// Euler's pentagonal recurrence.
Integer partition_number(const Integer& n) {
  std::vector<Integer> p(index_within(n, kMostCountedTerms) + 1);
  p[0] = 1;
  for (long m = 1; m <= n; ++m) {
    for (long k = 1, back = 1; back <= m; back += 3 * k + 1, ++k)
      p[m] += (k % 2 == 1 ? 1 : -1) * (p[m - back] + (back + k <= m ? p[m - back - k] : 0));
  }
  return p.back();
}

// By inclusion and exclusion: the sum of (-1)^k n!/k!.
Integer derangement_number(const Integer& n) {
  Integer sum;
  Integer term = 1;
  for (long k = index_within(n, kMostCountedTerms); k >= 0; term *= k--) k % 2 == 0 ? sum += term : sum -= term;
  return sum;
}

long primes_up_to(long n) {
  std::vector<char> is_prime(n + 1, 1);
  for (long p = 2; p * p <= n; ++p) {
    for (long multiple = p * p; is_prime[p] != 0 && multiple <= n; multiple += p) is_prime[multiple] = 0;
  }
  return std::count(is_prime.begin() + 2, is_prime.end(), 1);
}

Rational defined_count(const std::string& name, const Integer& n, const Integer& k) {
  if (name == "factorial") return falling_product(n, n);
  if (name == "double_factorial" && n >= -1) return falling_product(n, (n + 1) / 2, 2);
  if (name == "binomial") return choices_of(n, k);
  if (name == "catalan" && n >= 0) return Rational(choices_of(2 * n, n)) / (n + 1);
  if (name == "nPr") return k > n ? Integer(0) : falling_product(n, k);
  if (name == "derangements") return derangement_number(n);
  if (name == "partitions") return partition_number(n);
  if (name == "prime_count") return n < 2 ? 0 : primes_up_to(index_within(n, kMostKernelSieved));
  if (name == "fibonacci")
    return Integer(fibonacci_pair(index_within(::abs(n), kMostCountedBits)).first * (n < 0 && n % 2 == 0 ? -1 : 1));
  Rational sum;
  if (name == "harmonic") {
    for (long j = index_within(n, kMostCountedTerms); j > 0; --j) sum += Rational(1, j);
    return sum;
  }
  const std::vector<Integer> row = stirling_numbers(n, name == "stirling1");
  if (name == "stirling1" || name == "stirling2") return k < 0 || k > n ? 0 : row[k.get_si()];
  if (name == "bell") return std::accumulate(row.begin(), row.end(), Integer());
  if (name != "bernoulli") fail(Fault::unable, "No such value is defined.");
  // Worpitzky's sum of (-1)^j j! S(n, j)/(j + 1) has the other sign at n = 1.
  for (long j = n.get_si(); j >= 0; --j) sum = Rational(row[j]) / (j + 1) - (j + 1) * sum;
  return n == 1 ? Rational(-sum) : sum;
}

Reduction by_definition_of_count(const Goal& goal, const Exprs& /*certificate*/) {
  const Expr& e = goal.statement;
  return closed_if(e.size() == 4 && e[2].is_integer() && e[3].is_integer() &&
                   e[1] == Expr(defined_count(e[0].name(), e[2].integer(), e[3].integer())));
}

Integer value_of_digits(std::span<const Expr> digits, const Integer& base) {
  const size_t half = digits.size() / 2;
  if (half == 0) return digits[0].integer();
  Integer scale;
  mpz_pow_ui(scale.get_mpz_t(), base.get_mpz_t(), half);
  return value_of_digits(digits.first(digits.size() - half), base) * scale + value_of_digits(digits.last(half), base);
}

Reduction by_place_value(const Goal& goal, const Exprs& /*certificate*/) {
  const Expr& e = goal.statement;
  if (e.size() != 3 || !e[1].is_integer() || e[1].integer() < 2 || !e[2].is_list() || e[2].size() == 0)
    return std::nullopt;
  const auto is_digit = [&e](const Expr& d) { return d.is_integer() && d.value() >= 0 && d.value() < e[1].value(); };
  return closed_if(std::ranges::all_of(e[2].args(), is_digit) && (e[2].size() == 1 || e[2][0] != 0) &&
                   e[0] == value_of_digits(e[2].args(), e[1].integer()));
}

// A negative n has just the bits that -n - 1 lacks. Past the longest of them, all places are alike.
Reduction by_each_bit(const Goal& goal, const Exprs& /*certificate*/) {
  const Expr& e = goal.statement;
  if (e.size() != 3 || !e[1].is_list() || !is_word_of(e[0].name(), "bit_and bit_or bit_xor")) return std::nullopt;
  Exprs all = e[1].args();
  all.push_back(e[2]);
  if (!std::ranges::all_of(all, &Expr::is_integer)) return std::nullopt;
  std::vector<std::pair<Integer, bool>> patterns;  // Each with whether it is inverted.
  size_t places = 0;
  for (const Expr& n : all) {
    patterns.emplace_back(n.integer() < 0 ? Integer(-n.integer() - 1) : n.integer(), n.integer() < 0);
    places = std::max(places, mpz_sizeinbase(patterns.back().first.get_mpz_t(), 2));
  }
  const bool needs_all = e[0].name() == "bit_and";
  const bool needs_some = e[0].name() == "bit_or";
  for (size_t place = 0; place <= places; ++place) {
    const auto is_set = [place](const auto& own) {
      return (mpz_tstbit(own.first.get_mpz_t(), place) != 0) != own.second;
    };
    const auto count = static_cast<size_t>(std::count_if(patterns.begin(), patterns.end() - 1, is_set));
    if (is_set(patterns.back()) != (needs_all ? count == e[1].size() : needs_some ? count > 0 : count % 2 == 1))
      return std::nullopt;
  }
  return Goals();
}

}  // namespace

Expr has_count(std::string_view function, const Expr& value, const Integer& n, const Integer& k) {
  return predicate("counts", {Expr::text(std::string(function)), value, n, k});
}
Expr has_digits(const Integer& n, const Integer& base, const Expr& digits) {
  return predicate("digits", {n, base, digits});
}

std::vector<Rule> counting_rules() {
  return {{"?counts", by_definition_of_count}, {"?digits", by_place_value}, {"?bits", by_each_bit}};
}

}  // namespace reckon
