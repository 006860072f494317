// Combinatorial numbers. Each is checked by its defining recurrence in arithmetic modulo a large prime.
#include <numeric>

#include "math/areas/integers/ops.h"
#include "math/arith/enclose.h"
#include "math/language/legacy.h"
// After FLINT's own.
#include <bernoulli.h>
#include <flint/arith.h>
#include <partitions.h>

namespace reckon {
namespace {

__extension__ using Wide = unsigned __int128;
using Residue = std::uint64_t;
constexpr Residue kPrime = (Residue{1} << 61U) - 1;
constexpr double kMostSteps = 3e7;

Residue times(Residue a, Residue b) { return static_cast<Residue>(static_cast<Wide>(a) * b % kPrime); }
Residue plus(Residue a, Residue b) { return (a + b) % kPrime; }
Residue residue(const Integer& n) { return mpz_fdiv_ui(n.get_mpz_t(), kPrime); }

struct Quotient {
  Residue above = 1;
  Residue below = 1;
};

// `steps` estimates the work, which is declined if it is too much.
Checker by_recurrence(double (*steps)(double n), Quotient (*value)(const Args&)) {
  return [steps, value](const Args& a, const Expr& answer) {
    if (!answer.is_number()) return unchecked("it is left in closed form");
    if (steps(std::abs(a[0].value().get_d())) > kMostSteps)
      return unchecked("its recurrence would take too long at this size");
    const Quotient wanted = value(a);
    const bool same =
        times(residue(answer.integer()), wanted.below) == times(wanted.above, residue(answer.value().get_den()));
    return same ? exactly("exact arithmetic, and its recurrence agrees modulo a 61-bit prime") : refuted();
  };
}

double linear(double n) { return n; }
double quadratic(double n) { return n * n / 2; }
long first(const Args& a) { return a.integer(0).get_si(); }

Residue falling(long from, long count, long step = 1) {
  Residue product = 1;
  for (long k = 0; k < count; ++k) product = times(product, static_cast<Residue>(from - k * step));
  return product;
}

Check check_binomial(const Args& a, const Expr& answer) {
  Integer k = a.integer(1);
  if (a.integer(0) >= 0) k = std::min(k, Integer(a.integer(0) - k));
  if (k < 0) return exactly_if(answer == 0, "there is no such choice");
  Residue above = 1;
  for (long j = 0; j < k; ++j) above = times(above, residue(a.integer(0) - j));
  const bool same = times(residue(answer.integer()), falling(k.get_si(), k.get_si())) == above;
  return same ? exactly("exact arithmetic, and its product formula agrees modulo a 61-bit prime") : refuted();
}

Quotient fibonacci_residue(const Args& a) {
  std::pair<Residue, Residue> pair = {0, 1};
  for (long k = 0; k < std::abs(first(a)); ++k) pair = {pair.second, plus(pair.first, pair.second)};
  return {first(a) < 0 && first(a) % 2 == 0 ? kPrime - pair.first : pair.first};
}

Quotient harmonic_residue(const Args& a) {
  Quotient sum{0, 1};
  for (long k = 1; k <= first(a); ++k) sum = {plus(times(sum.above, k), sum.below), times(sum.below, k)};
  return sum;
}

std::vector<Residue> stirling_row(long n, bool cycles) {
  std::vector<Residue> row(n + 1);
  row[0] = 1;
  for (long m = 0; m < n; ++m) {
    for (long k = m + 1; k >= 0; --k) row[k] = plus(times(row[k], cycles ? m : k), k > 0 ? row[k - 1] : 0);
  }
  return row;
}

template <bool Cycles>
Quotient stirling_residue(const Args& a) {
  return {a.integer(1) > a.integer(0) ? 0 : stirling_row(first(a), Cycles)[a.integer(1).get_si()]};
}

Quotient bell_residue(const Args& a) {
  const std::vector<Residue> row = stirling_row(first(a), false);
  return {std::accumulate(row.begin(), row.end(), Residue{0}, plus)};
}

// B(n) is the sum of (-1)^k k! S(n, k)/(k + 1), which makes B(1) negative.
Quotient bernoulli_residue(const Args& a) {
  const std::vector<Residue> row = stirling_row(first(a), false);
  Quotient sum{0, 1};
  Residue weight = first(a) == 1 ? kPrime - 1 : 1;
  for (Residue k = 0; k < row.size(); weight = times(weight, kPrime - ++k)) {
    sum = {plus(times(sum.above, k + 1), times(times(weight, row[k]), sum.below)), times(sum.below, k + 1)};
  }
  return sum;
}

// Euler's pentagonal recurrence.
Quotient partitions_residue(const Args& a) {
  std::vector<Residue> p(first(a) + 1);
  p[0] = 1;
  for (long n = 1; n <= first(a); ++n) {
    for (long k = 1, back = 1; back <= n; back += 3 * k++ + 1) {
      const Residue pair = plus(p[n - back], back + k <= n ? p[n - back - k] : 0);
      p[n] = plus(p[n], k % 2 == 1 ? pair : kPrime - pair);
    }
  }
  return {p.back()};
}

Method by_function(std::string_view name) {
  return [name](const Args& a) { return call(name, a.values.size() == 1 ? Exprs{a[0]} : Exprs{a[0], a[1]}); };
}

Method by_flint(void (*function)(fmpz*, ulong), long most) {
  return [function, most](const Args& a) {
    Fmpz value;
    function(value, a.within(0, 0, most));
    return Expr(to_integer(value));
  };
}

template <auto Function>
Answer stirling(const Args& a) {
  Fmpz value;
  Function(value, a.within(0, 0, 20'000), a.within(1, 0, 1'000'000'000));
  return Expr(to_integer(value));
}

Answer bernoulli(const Args& a) {
  Fmpq value;
  bernoulli_fmpq_ui(value, a.within(0, 0, 1'000'000));
  return a[0] == 1 ? rational(1, 2) : Expr(to_rational(value));
}

Answer double_factorial(const Args& a) {
  Integer value;
  mpz_2fac_ui(value.get_mpz_t(), std::max(a.within(0, -1, 3'000'000), 0L));
  return Expr(value);
}

}  // namespace

std::vector<Op> counting_ops() {
  return from_legacy({
      {"factorial",
       "n:integer",
       "n!, and gamma(n + 1) for other numbers.",
       {{"factorial(20)", "2432902008176640000"}},
       {by_function("factorial")},
       by_recurrence(linear, [](const Args& a) { return Quotient{falling(first(a), first(a))}; }),
       "permutations arrangements"},
      {"double_factorial",
       "n:integer",
       "n!! = n*(n - 2)*(n - 4)*...",
       {{"double_factorial(9)", "945"}},
       {double_factorial},
       by_recurrence(linear, [](const Args& a) { return Quotient{falling(first(a), (first(a) + 1) / 2, 2)}; })},
      {"binomial",
       "n:integer, k:integer",
       "n choose k.",
       {{"binomial(52, 5)", "2598960"}},
       {by_function("binomial")},
       check_binomial,
       "combinations coefficient"},
      {"fibonacci",
       "n:integer",
       "The nth Fibonacci number, where fibonacci(1) is 1.",
       {{"fibonacci(100)", "354224848179261915075"}},
       {by_function("fibonacci")},
       by_recurrence(linear, fibonacci_residue)},
      {"catalan",
       "n:integer",
       "The nth Catalan number.",
       {{"catalan(10)", "16796"}},
       {[](const Args& a) {
         return call("binomial", {2 * a.within(0, 0, 10'000'000), a[0]}) / (a[0] + 1);
       }},
       by_recurrence(linear,
                     [](const Args& a) {
                       return Quotient{falling(2 * first(a), first(a)), falling(first(a) + 1, first(a))};
                     })},
      {"bell",
       "n:integer",
       "The number of partitions of a set of n things.",
       {{"bell(10)", "115975"}},
       {by_flint(arith_bell_number, 50'000)},
       by_recurrence(quadratic, bell_residue)},
      {"bernoulli",
       "n:integer",
       "The nth Bernoulli number. bernoulli(1) is 1/2, as in SymPy.",
       {{"bernoulli(12)", "-691/2730"}},
       {bernoulli},
       by_recurrence(quadratic, bernoulli_residue)},
      {"harmonic",
       "n:integer",
       "1 + 1/2 + ... + 1/n.",
       {{"harmonic(10)", "7381/2520"}},
       {by_function("harmonic")},
       by_recurrence(linear, harmonic_residue)},
      {"partitions",
       "n:integer",
       "The number of ways to write n as a sum of positive whole numbers.",
       {{"partitions(100)", "190569292"}},
       {by_flint(partitions_fmpz_ui, 1'000'000'000'000)},
       by_recurrence([](double n) { return n * std::sqrt(n); }, partitions_residue)},
      {"stirling1",
       "n:integer, k:integer",
       "Unsigned, of the first kind: permutations of n things with k cycles.",
       {{"stirling1(6, 2)", "274"}},
       {stirling<arith_stirling_number_1u>},
       by_recurrence(quadratic, stirling_residue<true>)},
      {"stirling2",
       "n:integer, k:integer",
       "Of the second kind: partitions of n things into k subsets.",
       {{"stirling2(6, 2)", "31"}},
       {stirling<arith_stirling_number_2>},
       by_recurrence(quadratic, stirling_residue<false>)},
  });
}

}  // namespace reckon
