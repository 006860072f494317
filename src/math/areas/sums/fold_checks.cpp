// The second routes for a sum or product that the kernel has not proved. All of them add or multiply values of the
// term.
#include "math/areas/sums/fold_methods.h"

#include "math/areas/sums/counts.h"
#include "math/arith/attempt.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

constexpr size_t kSamples = 3;  // Of the parameters: one positive, one negative, one mixed.

Ball joined_balls(const Fold& q, long count, const std::function<Ball(long)>& term) {
  Ball total = q.is_sum() ? 0 : 1;
  for (long i = 0; i < count; ++i) {
    check_effort();
    total = q.is_sum() ? total + term(i) : total * term(i);
  }
  return total;
}

Check check_listed(const Fold& q, const Expr& value) {
  const Fold::Listed& listed = q.listed();
  const Exprs& terms = listed.terms;
  if (listed.gap) return refuted();
  if (std::ranges::any_of(terms, &Expr::is_list)) {
    Expr total = terms.back();
    for (size_t i = terms.size() - 1; i-- > 0;) total = q.joined({terms[i], total});
    return check_same(total, value, "the terms, taken from the last, give it", q.scope);
  }
  if (!is_scalar(value)) return refuted();
  const Expr all = list({list(terms), value});
  return for_samples(symbols_of(all), kSamples, q.scope, [&](const Substitution& sample) {
    const auto routes = [&] {
      const Point point = to_point(sample);
      return std::pair(joined_balls(q, std::ssize(terms), [&](long i) { return enclose(terms[i], point); }),
                       enclose(value, point));
    };
    const Truth same = agree(routes);
    if (same != Truth::unknown) return tested_if(same == Truth::yes, "agrees with the terms to 30 digits");
    return all.has_decimals() && routes().first.finite() ? tested("agrees with the terms, as far as their decimals go")
                                                         : unchecked("its terms could not be evaluated");
  });
}

// Short ranges, and those on both sides of each place at which the formula branches, if that is near enough.
std::set<long> lengths_to_test(const Expr& value) {
  constexpr long kFarthestBranch = 2000;  // As many terms are added.
  std::set<long> lengths = {0, 1, 2, 3, 4, 5, 8, 13, 30, 31};
  for (const Expr& number : parts_where(list(parts_where(value, is_relation)), &Expr::is_integer)) {
    const long size = std::abs(number.small_integer().value_or(0));
    if (size <= kFarthestBranch) lengths.insert({size, size + 2});
  }
  return lengths;
}

// The formula is derived. Adding up the terms is a second route, which can only refute it or agree.
Check check_formula(const Fold& q, const Range& range, const Expr& value, const Scope& scope) {
  constexpr long kLongestRange = 5000;  // For one that grows faster than its count.
  const Exprs counters = symbols_of(list({range.low, range.high}));
  Exprs others = symbols_except(list({range.term, value}), range.k);
  std::erase_if(others, [&counters](const Expr& s) { return std::ranges::count(counters, s) > 0; });
  // The lengths are counted from the lower bound, or all of them might lie below it.
  const Expr first = counters.size() == 1 && range.high == counters[0] && range.low.is_integer() ? range.low - 1 : 0;
  return for_samples(others, kSamples, scope, [&](Substitution sample) {
    int agreed = 0;
    for (const long length : lengths_to_test(value)) {
      for (size_t i = 0; i < counters.size(); ++i)
        sample[counters[i]] =
            contains(range.high, counters[i]) ? first + length + static_cast<long>(i) : 1 + length / 3;
      const long count = substitute(range.high - range.low + 1, sample).small_integer().value_or(0);
      if (count < 1 || count > kLongestRange || !is_allowed(sample, scope)) continue;
      const Truth same = agree([&] {
        const Point point = to_point(sample);
        const Ball low = enclose(range.low, point);
        return std::pair(
            joined_balls(q, count, [&](long i) { return enclose(range.term, with(point, range.k, low + i)); }),
            enclose(value, point));
      });
      if (same == Truth::no) return refuted();
      agreed += same == Truth::yes ? 1 : 0;
    }
    return agreed > 0
               ? tested(fmt::format("it is derived, and agrees with the terms to 30 digits for {} ranges", agreed))
               : unchecked("it is derived, but no short range could be added up to compare");
  });
}

Check check_partial_totals(const Fold& q, const Candidate& answer) {
  const Range range = q.range();
  const Expr n = fresh_symbol(kInteger);
  const Expr formula = substitute(answer.witnesses[1], range.k, n);
  const Scope scope = q.scope.assuming(answer.conditions);
  if (check_same(substitute(formula, n, range.high), answer.value, "", scope).refuted()) return refuted();
  return check_formula(q, range.up_to(n), formula, scope);
}

Check check_missing_term(const Fold& q, const Expr& index) {
  if (decide(relation("<", index, q.lower)) == true || decide(relation(">", index, q.upper)) == true) return refuted();
  try {
    q.term_at(index);
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::undefined) throw;
    return tested("the term has no value at an index of the range");
  }
  return refuted();
}

}  // namespace

Check test_fold(const Fold& q, const Candidate& answer) {
  if (!answer.has_value())
    return witness::is(answer, witness::missing_term()) ? check_missing_term(q, answer.witnesses[1]) : refuted();
  const bool has_formula = witness::is(answer, witness::partial_totals());
  if (q.has_few_enough_terms() && !has_formula) return check_listed(q, answer.value);
  const Range range = q.range();
  if (!is_scalar(answer.value) || pole_in_reach(q)) return refuted();
  if (has_formula) return check_partial_totals(q, answer);
  // No agreement at some counts makes a formula hold for all.
  if (!witness::is(answer, witness::derivation())) return refuted();
  return check_formula(q, range, canonical(answer.value),
                       q.scope.assuming(answer.conditions).assuming(answer.tacit_conditions));
}

}  // namespace reckon
