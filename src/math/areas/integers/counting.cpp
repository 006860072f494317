// The libraries' fast algorithms. Those that are also functions of other numbers come through the term's own rules.
#include "math/areas/integers/counting.h"

#include "math/term/algebra.h"
#include "math/term/flint_values.h"
#include "math/term/print.h"
// After FLINT's own.
#include <bernoulli.h>
#include <flint/arith.h>
#include <partitions.h>

namespace reckon {
namespace {

// These give numbers of millions of digits, near the most that a term may have.
constexpr long kLastDoubleFactorial = 3'000'000;
constexpr long kLastCatalan = 10'000'000;
constexpr long kLastDerangements = 1'000'000;
constexpr long kLastBernoulli = 1'000'000;
// These take seconds.
constexpr long kLastBell = 50'000;
constexpr long kLastPartitions = 1'000'000'000'000;
constexpr long kLastStirlingRow = 20'000;

Candidate with_poles_below_zero(std::string_view function, const Integer& n) {
  if (n >= 0) return call(function, {n});
  return Candidate::no_value(
      fmt::format("{} has a pole at {}. For the behaviour nearby, try limit(...).", function, quote(n)));
}

template <typename Function, typename... Indices>
Expr from_flint(Function function, Indices... indices) {
  Fmpz value;
  function(value, indices...);
  return to_integer(value);
}

template <typename Function>
Expr stirling_by(Function function, const Selection& q) {
  const long n = in_range(q.n, 0, kLastStirlingRow);
  return q.k > n ? 0 : from_flint(function, n, in_range(q.k, 0, n));
}

void require_counts(const Exprs& counts) {
  for (const Expr& count : counts) {
    if (!count.has_symbols() && !(count.is_integer() && count.value() >= 0))
      fail(Fault::bad_input, "A count is a whole number from 0 up, and {} is not one.", quote(count));
  }
}

// A function is left as its call where its value is too long.
Expr written_in_full(const Expr& count) {
  if (!count.has_symbols() && !count.is_integer()) fail(Fault::too_large, "This count has over ten million digits.");
  return count;
}

// D(k) = k*D(k - 1) + (-1)^k. The steps after `from`, up to `to`, are together D -> first*D + second.
std::pair<Integer, Integer> derangement_steps(long from, long to) {
  if (to - from <= 1)
    return to == from ? std::pair<Integer, Integer>(1, 0) : std::pair<Integer, Integer>(to, to % 2 == 0 ? 1 : -1);
  const auto [a, b] = derangement_steps(from, (from + to) / 2);
  const auto [c, d] = derangement_steps((from + to) / 2, to);
  return {c * a, c * b + d};
}

}  // namespace

Candidate arrangements_by_binomial(const OrderedSelection& q) {
  constexpr long kMostFactorsWritten = 20;  // More would not be read.
  require_counts({q.n, q.k});
  if (q.n.has_symbols() && q.k.is_integer() && q.k.value() <= kMostFactorsWritten) {
    Exprs factors;
    for (long j = 0; j < q.k.value(); ++j) factors.push_back(q.n - j);
    return mul(factors);
  }
  const Expr choices = call("binomial", {q.n, q.k});
  return choices == 0 ? choices : written_in_full(choices * call("factorial", {q.k}));
}

Candidate multinomial_by_binomials(const GroupSizes& q) {
  require_counts(q.sizes);
  if (list(q.sizes).has_symbols())
    return call("factorial", {add(q.sizes)}) /
           mul(mapped(q.sizes, [](const Expr& k) { return call("factorial", {k}); }));
  Expr total = 0;
  const Exprs choices = mapped(q.sizes, [&total](const Expr& k) {
    return written_in_full(call("binomial", {total = total + k, k}));
  });
  Candidate answer(mul(choices));
  answer.witnesses = choices;
  if (q.sizes.size() > 2 && total == 2 * q.sizes[0])
    answer.remarks.note(
        fmt::format("All are sizes of groups. If {} was meant as the total, leave it out.", quote(q.sizes[0])));
  return answer;
}

Candidate derangements_by_halving(const WholeNumber& q) {
  const auto [factor, rest] = derangement_steps(0, in_range(q.n, 0, kLastDerangements));
  return Expr(Integer(factor + rest));
}

Candidate factorial_by_gmp(const WholeNumber& q) { return with_poles_below_zero("factorial", q.n); }
Candidate harmonic_by_adding(const WholeNumber& q) { return with_poles_below_zero("harmonic", q.n); }
Candidate binomial_by_gmp(const Selection& q) { return call("binomial", {q.n, q.k}); }
Candidate fibonacci_by_gmp(const WholeNumber& q) { return call("fibonacci", {q.n}); }
Candidate bell_by_flint(const WholeNumber& q) { return from_flint(arith_bell_number, in_range(q.n, 0, kLastBell)); }
Candidate stirling1_by_flint(const Selection& q) { return stirling_by(arith_stirling_number_1u, q); }
Candidate stirling2_by_flint(const Selection& q) { return stirling_by(arith_stirling_number_2, q); }

Candidate double_factorial_by_gmp(const WholeNumber& q) {
  Integer value;
  mpz_2fac_ui(value.get_mpz_t(), std::max(in_range(q.n, -1, kLastDoubleFactorial), 0L));
  return Expr(value);
}

Candidate catalan_by_gmp(const WholeNumber& q) {
  const long n = in_range(q.n, 0, kLastCatalan);
  return call("binomial", {2 * n, n}) / (n + 1);
}

Candidate bernoulli_by_arb(const WholeNumber& q) {
  Fmpq value;
  bernoulli_fmpq_ui(value, in_range(q.n, 0, kLastBernoulli));
  return q.n == 1 ? rational(1, 2) : Expr(to_rational(value));
}

Candidate partitions_by_arb(const WholeNumber& q) {
  return from_flint(partitions_fmpz_ui, in_range(q.n, 0, kLastPartitions));
}

}  // namespace reckon
