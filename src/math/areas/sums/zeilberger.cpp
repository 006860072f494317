// A sum whose term holds the count is found by solving its recurrence, from the sums at the first counts at which that
// holds. The counts before those are compared exactly. It is derived for generic parameters, and other values follow by
// continuity.
#include "math/areas/sums/petkovsek.h"
#include "math/areas/sums/sum_recurrence.h"
#include "math/areas/sums/telescopers.h"
#include "math/arith/attempt.h"
#include "math/methods/elimination.h"
#include "math/methods/simplify.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr long kFarthestFibonacci = 4;  // The step and the offset of an index that are looked for.
constexpr long kMostRestoredTerms = 4;  // Each stays in the formula.

// A sum with the count m, whose formula is written in n.
struct CountedSum {
  Range sum;
  Expr m;
  Expr n;

  Expr at(long count) const { return tidy(total_of_terms(Kind::add, sum.at({{m, count}}))); }
};

std::optional<Expr> solved_in_first_order(const SumRecurrence& step, const CountedSum& counted, Premises& premises) {
  const Expr& m = counted.m;
  const Expr any = fresh_symbol(kInteger | kNonnegative);
  // Factoring would pull an algebraic number apart.
  const auto [free, rest] = split_free_factor(-step.weights[0], m);
  const Expr rate = free.has_symbols() || free.is_number() ? 1 : tidy(free);
  const Range steps{rate == 1 ? -step.weights[0] : rest, m, step.least, any - 1};
  Premises inner(steps, {});
  std::optional<Expr> growth = closed_product(steps, inner.scope());
  if (!growth) return std::nullopt;
  growth = *growth * pow(rate, any - step.least);
  const Expr pushed = step.push == 0 ? 0 : step.push / substitute(*growth, any, m + 1);
  const std::optional<Expr> pushes = finite_total(Kind::add, {pushed, m, step.least, any - 1}, inner);
  if (!pushes) return std::nullopt;
  for (const Expr& condition : inner.needed()) premises.need(substitute(condition, any, counted.n));
  return substitute(*growth * (counted.at(step.least) + *pushes), any, counted.n);
}

// Where it takes two steps at once, the even and the odd counts each have a recurrence of the first order.
std::optional<Expr> solved_by_parity(const SumRecurrence& step, const CountedSum& counted, Premises& premises) {
  if (step.weights.size() != 3 || step.weights[1] != 0) return std::nullopt;
  const auto& [sum, m, n] = counted;
  Exprs branches = {equation(call("mod", {n, 2}), 0)};
  for (const long r : {0, 1}) {
    const SumRecurrence own{{substitute(step.weights[0], m, 2 * m + r), 1}, 0, (step.least - r + 1) / 2};
    const auto value = solved_in_first_order(own, {sum.at({{m, 2 * m + r}}), m, (n - r) / 2}, premises);
    if (!value) return std::nullopt;
    branches.push_back(*value);
  }
  return call("piecewise", branches);
}

// The combination of these solutions that starts as the sum does.
std::optional<Expr> fitted_to_first_sums(const Exprs& basis, const SumRecurrence& step, const CountedSum& counted) {
  constexpr size_t kHeaviestFit = 500;  // The roots of a cubic with a parameter say less than the sum does.
  if (basis.empty()) return std::nullopt;
  Exprs rows;
  Exprs sums;
  for (long count = step.least; sums.size() + 1 < step.weights.size(); ++count) {
    rows.push_back(substitute(list(basis), counted.m, count));
    sums.push_back(counted.at(count));
  }
  const std::optional<Exprs> shares = solve_linear(Matrix(list(rows)), sums, {});
  if (!shares) return std::nullopt;
  Exprs terms;
  for (size_t j = 0; j < basis.size(); ++j) terms.push_back(tidy((*shares)[j]) * basis[j]);
  if (add(terms).weight() > kHeaviestFit) return std::nullopt;
  return substitute(add(terms), counted.m, counted.n);
}

// F(j*n + t) solves S(n + 2) = (F(j - 1) + F(j + 1))*S(n + 1) - (-1)^j*S(n), and reads better than its radicals.
std::optional<Expr> solved_by_fibonacci(const SumRecurrence& step, const CountedSum& counted) {
  for (long j = 1; j <= kFarthestFibonacci; ++j) {
    if (list(step.weights) != formula("[(-1)^u, -fibonacci(u - 1) - fibonacci(u + 1), 1]", {j})) continue;
    for (long t = -kFarthestFibonacci; t <= kFarthestFibonacci; ++t) {
      if (auto value = fitted_to_first_sums({call("fibonacci", {j * counted.m + t})}, step, counted)) return value;
    }
  }
  return std::nullopt;
}

std::optional<Expr> solved_recurrence(const SumRecurrence& step, const CountedSum& counted, Premises& premises) {
  if (step.weights.size() == 2) return solved_in_first_order(step, counted, premises);
  if (auto value = solved_by_fibonacci(step, counted)) return value;
  const Exprs basis = within(kBrief, [&] { return hypergeometric_solutions(step.weights, counted.m, step.least, {}); });
  if (auto value = fitted_to_first_sums(basis, step, counted)) return value;
  return solved_by_parity(step, counted, premises);
}

std::optional<Expr> sum_by_recurrence(const SimilarTerms& terms, Premises& premises) {
  const Range& sum = terms.sum;
  const Exprs counts = symbols_of(list({sum.low, sum.high}));
  if (counts.size() != 1 || !contains(sum.term, counts[0])) return std::nullopt;
  const Expr& n = counts[0];
  // What is assumed of n need not hold of the counts before it.
  const Expr m = fresh_symbol(kInteger | kNonnegative);
  const CountedSum counted{sum.at({{n, m}}), m, n};
  const auto step = recurrence_of_sum({counted.sum, substitute(terms.ratio, n, m), substitute(terms.core, n, m)}, m);
  if (!step) return std::nullopt;
  const auto unrounded = [](const Expr& e) { return e.is_call("floor") ? e[0] : e; };
  need_continuous_terms(sum.up_to(add(mapped(terms_of(sum.high), unrounded))), premises);
  std::optional<Expr> value = solved_recurrence(*step, counted, premises);
  if (!value) return std::nullopt;
  long least = step->least;
  while (least > 0 && !premises.imply(relation(">=", n, least)) && is_sum_at(*value, sum, n, least - 1)) --least;
  premises.need(relation(">=", n, least));
  return value;
}

}  // namespace

// A range that leaves out the first terms has them as a forcing of its recurrence, which the range from 0 has not.
std::optional<Expr> sum_by_zeilberger(const SimilarTerms& terms, Premises& premises) {
  if (auto value = sum_by_recurrence(terms, premises)) return value;
  const auto& [term, k, low, high] = terms.sum;
  if (const auto start = low.small_integer(); !start || *start < 1 || *start > kMostRestoredTerms) return std::nullopt;
  const std::optional<Expr> whole = sum_by_recurrence({{term, k, 0, high}, terms.ratio, terms.core}, premises);
  return whole ? std::optional(*whole - total_of_terms(Kind::add, {term, k, 0, low - 1})) : std::nullopt;
}

}  // namespace reckon
