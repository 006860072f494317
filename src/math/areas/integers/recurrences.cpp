// Each combinatorial number by its defining recurrence, in arithmetic modulo a prime of 61 bits. That prime is above
// every index, so it divides no denominator.
#include <cmath>
#include <numeric>
#include <utility>

#include "math/areas/integers/counting.h"
#include "math/term/algebra.h"

namespace reckon {
namespace {

__extension__ using Wide = unsigned __int128;
using Residue = std::uint64_t;
constexpr Residue kTestPrime = (Residue{1} << 61U) - 1;
constexpr double kMostRecurrenceSteps = 3e7;  // A fraction of a second.

Residue times(Residue a, Residue b) { return static_cast<Residue>(static_cast<Wide>(a) * b % kTestPrime); }
Residue plus(Residue a, Residue b) { return (a + b) % kTestPrime; }
Residue residue(const Integer& n) { return mpz_fdiv_ui(n.get_mpz_t(), kTestPrime); }

struct Quotient {
  Residue above = 1;
  Residue below = 1;
};

Check test_by_recurrence(const Candidate& answer, double steps, const std::function<Quotient()>& recurrence) {
  if (!answer.has_value() || !answer.value.is_number()) return refuted();
  if (steps > kMostRecurrenceSteps) return unchecked("its recurrence would take too long at this size");
  const Rational& value = answer.value.value();
  const Quotient wanted = recurrence();
  return tested_if(times(residue(value.get_num()), wanted.below) == times(wanted.above, residue(value.get_den())),
                   "exact arithmetic, and its recurrence agrees modulo a 61-bit prime");
}

double steps_of_row(const Integer& n) { return std::abs(n.get_d()); }
double steps_of_triangle(const Integer& n) { return n.get_d() * n.get_d() / 2; }

Residue falling(const Integer& from, const Integer& count, Residue step = 1) {
  Residue product = 1;
  Residue factor = residue(from);
  for (long k = count.get_si(); k > 0; --k, factor = plus(factor, kTestPrime - step)) product = times(product, factor);
  return product;
}

std::vector<Residue> stirling_row(long n, bool cycles) {
  std::vector<Residue> row(n + 1);
  row[0] = 1;
  for (long m = 0; m < n; ++m) {
    for (long k = m + 1; k >= 0; --k) row[k] = plus(times(row[k], cycles ? m : k), k > 0 ? row[k - 1] : 0);
  }
  return row;
}

Check test_stirling(const Selection& q, const Candidate& answer, bool cycles) {
  return test_by_recurrence(answer, q.k > q.n ? 0 : steps_of_triangle(q.n),
                            [&] { return Quotient{q.k > q.n ? 0 : stirling_row(q.n.get_si(), cycles)[q.k.get_si()]}; });
}

}  // namespace

Check test_arrangements(const OrderedSelection& q, const Candidate& answer) {
  if (!q.n.is_integer() || !q.k.is_integer()) return refuted();
  const Integer count = std::min(q.k.integer(), Integer(q.n.integer() + 1));  // The factor after the nth is 0.
  return test_by_recurrence(answer, steps_of_row(count), [&] { return Quotient{falling(q.n.integer(), count)}; });
}

// The largest group's factorial is cancelled first.
Check test_multinomial(const GroupSizes& q, const Candidate& answer) {
  if (!std::ranges::all_of(q.sizes, &Expr::is_integer)) return refuted();
  Exprs others = q.sizes;
  if (!others.empty()) others.erase(std::ranges::max_element(others, {}, &Expr::integer));
  const Integer rest = add(others).integer();
  return test_by_recurrence(answer, 2 * steps_of_row(rest), [&] {
    Quotient value{falling(add(q.sizes).integer(), rest)};
    for (const Expr& k : others) value.below = times(value.below, falling(k.integer(), k.integer()));
    return value;
  });
}

// Euler's D(n) = (n - 1)*(D(n - 1) + D(n - 2)).
Check test_derangements(const WholeNumber& q, const Candidate& answer) {
  return test_by_recurrence(answer, steps_of_row(q.n), [&q] {
    Residue before = 0;
    Residue last = 1;
    for (long m = 0; m < q.n; ++m) before = std::exchange(last, times(m, plus(last, before)));
    return Quotient{last};
  });
}

Check test_factorial(const WholeNumber& q, const Candidate& answer) {
  if (q.n < 0) return refuted();
  return test_by_recurrence(answer, steps_of_row(q.n), [&q] { return Quotient{falling(q.n, q.n)}; });
}

Check test_double_factorial(const WholeNumber& q, const Candidate& answer) {
  return test_by_recurrence(answer, steps_of_row(q.n), [&q] { return Quotient{falling(q.n, (q.n + 1) / 2, 2)}; });
}

Check test_binomial(const Selection& q, const Candidate& answer) {
  const Integer k = q.n >= 0 ? std::min(q.k, Integer(q.n - q.k)) : q.k;
  return test_by_recurrence(answer, k.get_d(), [&] {
    return k < 0 ? Quotient{0} : Quotient{falling(q.n, k), falling(k, k)};
  });
}

Check test_catalan(const WholeNumber& q, const Candidate& answer) {
  return test_by_recurrence(answer, steps_of_row(q.n), [&q] {
    return Quotient{falling(2 * q.n, q.n), falling(q.n + 1, q.n)};
  });
}

Check test_fibonacci(const WholeNumber& q, const Candidate& answer) {
  return test_by_recurrence(answer, steps_of_row(q.n), [&q] {
    std::pair<Residue, Residue> pair = {0, 1};
    for (long k = std::abs(q.n.get_si()); k > 0; --k) pair = {pair.second, plus(pair.first, pair.second)};
    return Quotient{q.n < 0 && q.n % 2 == 0 ? kTestPrime - pair.first : pair.first};
  });
}

Check test_harmonic(const WholeNumber& q, const Candidate& answer) {
  if (q.n < 0) return refuted();
  return test_by_recurrence(answer, steps_of_row(q.n), [&q] {
    Quotient sum{0, 1};
    for (long k = q.n.get_si(); k > 0; --k) sum = {plus(times(sum.above, k), sum.below), times(sum.below, k)};
    return sum;
  });
}

Check test_stirling1(const Selection& q, const Candidate& answer) { return test_stirling(q, answer, true); }
Check test_stirling2(const Selection& q, const Candidate& answer) { return test_stirling(q, answer, false); }

Check test_bell(const WholeNumber& q, const Candidate& answer) {
  return test_by_recurrence(answer, steps_of_triangle(q.n), [&q] {
    const std::vector<Residue> row = stirling_row(q.n.get_si(), false);
    return Quotient{std::accumulate(row.begin(), row.end(), Residue{0}, plus)};
  });
}

// B(n) is the sum of (-1)^k k! S(n, k)/(k + 1), which makes B(1) negative.
Check test_bernoulli(const WholeNumber& q, const Candidate& answer) {
  return test_by_recurrence(answer, steps_of_triangle(q.n), [&q] {
    const std::vector<Residue> row = stirling_row(q.n.get_si(), false);
    Quotient sum{0, 1};
    Residue weight = q.n == 1 ? kTestPrime - 1 : 1;
    for (Residue k = 0; k < row.size(); weight = times(weight, kTestPrime - ++k))
      sum = {plus(times(sum.above, k + 1), times(times(weight, row[k]), sum.below)), times(sum.below, k + 1)};
    return sum;
  });
}

// Euler's pentagonal recurrence.
Check test_partitions(const WholeNumber& q, const Candidate& answer) {
  return test_by_recurrence(answer, q.n.get_d() * std::sqrt(q.n.get_d()), [&q] {
    std::vector<Residue> p(q.n.get_si() + 1);
    p[0] = 1;
    for (long n = 1; n < std::ssize(p); ++n) {
      for (long k = 1, back = 1; back <= n; back += 3 * k + 1, ++k) {
        const Residue pair = plus(p[n - back], back + k <= n ? p[n - back - k] : 0);
        p[n] = plus(p[n], k % 2 == 1 ? pair : kTestPrime - pair);
      }
    }
    return Quotient{p.back()};
  });
}

}  // namespace reckon
