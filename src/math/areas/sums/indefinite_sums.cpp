// Sums of a hypergeometric term that hold for any upper bound. Gosper's antidifference is a rational multiple of the
// term, and is used only at indices of the range, where the term is continuous. If that multiple has a pole at an end,
// the terms next to it are added one by one. Ranges too short for that are compared with the formula exactly.
#include "math/areas/sums/finite_totals.h"
#include "math/areas/sums/telescopers.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/kernel/normal_form.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

constexpr long kLargestMultipliedOut = 12;    // The bottom of a binomial that reads better as a polynomial.
constexpr long kLatestExponentialStart = 30;  // The terms before it are taken away one by one.

// The case in which `gap` is 0 is not derived. It is excluded, unless the formula is seen to hold there too.
void settle_case(const Expr& gap, const Expr& formula, const Range& sum, const Expr& exclusion, Premises& premises) {
  if (premises.imply(exclusion)) return;
  for (const Expr& n : symbols_of(list({sum.low, sum.high}))) {
    const auto line = slope_and_offset(gap, n);
    if (line && line->first.is_number() && is_sum_at(formula, sum, n, expand(-line->second / line->first))) return;
  }
  premises.need(exclusion);
}

void settle_short_ranges(const Expr& formula, const Range& sum, long least_count, Premises& premises) {
  for (long count = least_count - 1; count >= 0; --count) {
    const Expr gap = expand(sum.high - sum.low + 1 - count);
    if (!is_never_zero(gap)) settle_case(gap, formula, sum, relation(">=", sum.high, sum.low + count), premises);
  }
}

// binomial(n, n - 1) is n, if n is not negative.
Expr with_end_binomials(const Expr& e, const Premises& premises) {
  return rewrite_up(e, [&premises](const Expr& part) {
    const auto apart = part.is_call("binomial") ? expand(part[0] - part[1]).small_integer() : std::nullopt;
    const bool is_plain = apart && *apart <= kLargestMultipliedOut && premises.imply(relation(">=", part[0], 0));
    return is_plain ? falling_binomial(part[0], *apart) : part;
  });
}

// Terms with the ratio x/(k + a) are a stretch of the exponential series, whose first N have the sum
// exp(x)*uppergamma(N, x)/factorial(N - 1).
std::optional<Expr> exponential_stretch(const Expr& ratio, const Range& sum, Premises& premises) {
  const Expr& k = sum.k;
  const auto line = slope_and_offset(cancel(1 / ratio), k);
  const auto skipped = line ? cancel(sum.low + line->second / line->first - 1).small_integer() : std::nullopt;
  if (!line || !skipped || *skipped < 0 || *skipped > kLatestExponentialStart) return std::nullopt;
  const Expr x = cancel(1 / line->first);
  const Expr last = expand(sum.high - sum.low + *skipped);
  const Expr j = fresh_symbol(kInteger | kNonnegative);
  const Expr head = total_of_terms(Kind::add, {pow(x, j) / call("factorial", {j}), j, 0, *skipped - 1});
  const Expr scale = call("factorial", {*skipped}) / pow(x, *skipped);
  premises.need_value(scale, sum);
  return with_end_binomials(substitute(sum.term, k, sum.low), premises) * scale *
         (exp(x) * call("uppergamma", {last + 1, x}) / call("factorial", {last}) - head);
}

}  // namespace

std::optional<Expr> sum_by_gosper(const SimilarTerms& terms, Premises& premises) {
  const auto& [term, k, low, high] = terms.sum;
  const std::optional<Expr> ratio = shift_ratio(terms.core, k);
  const auto found = ratio ? find_telescoper(*ratio, {terms.ratio}, k) : std::nullopt;
  if (!found) return std::nullopt;
  // Times the core, these are the antidifference at k and at k + 1.
  const Expr before = factored(found->certificate / found->weights[0]);
  const Expr after = factored(before + terms.ratio);
  const std::optional<long> head = steps_off_pole(before, k, low, 1);
  const std::optional<long> tail = steps_off_pole(after, k, high, -1);
  if (!head || !tail) return std::nullopt;
  need_continuous_terms(terms.sum, premises);
  const Expr first = low + *head;
  const Expr last = high - *tail;
  Expr value = with_end_binomials(factored(substitute(after, k, last)) * substitute(terms.core, k, last) -
                                      substitute(before * terms.core, k, first) +
                                      total_of_terms(Kind::add, {term, k, low, first - 1}) +
                                      total_of_terms(Kind::add, {term, k, last + 1, high}),
                                  premises);
  // A gamma may have a pole at a small count that the factors beside it cancel.
  if (has_call(value, "gamma") && !has_call(value, "binomial"))
    value = add(mapped(terms_of(value), [](const Expr& e) { return in_factorials(factored(in_shared_gammas(e))); }));
  const auto reciprocal_below = [&k = k](const Expr& multiple, const Expr& index) {
    return 1 / substitute(numerator_and_denominator(multiple).second, k, index);
  };
  const std::set<Expr> own = denominator_factors(list({term, substitute(term, k, last), substitute(term, k, first)}));
  for (const Expr& divisor :
       denominator_factors(list({reciprocal_below(before, first), reciprocal_below(after, last)}))) {
    if (divisor.has_symbols() && !own.contains(divisor))
      settle_case(divisor, value, terms.sum, nonzero(divisor), premises);
  }
  settle_short_ranges(value, terms.sum, std::max(*head, *tail) + 1, premises);
  return value;
}

std::optional<Expr> sum_as_incomplete_gamma(const SimilarTerms& terms, Premises& premises) {
  const auto& [term, k, low, high] = terms.sum;
  need_continuous_terms(terms.sum, premises);
  for (const Expr& index : {k, low + high - k}) {
    const std::optional<Expr> ratio = shift_ratio(substitute(terms.ratio * terms.core, k, index), k);
    const auto value =
        ratio ? exponential_stretch(*ratio, {substitute(term, k, index), k, low, high}, premises) : std::nullopt;
    if (!value) continue;
    settle_short_ranges(*value, terms.sum, 1, premises);
    return value;
  }
  return std::nullopt;
}

}  // namespace reckon
