// The second routes for a sum or product that the kernel has not proved. All of them add or multiply values of the
// term.
#include "math/areas/sums/fold_methods.h"

#include "math/areas/limits/limit.h"
#include "math/areas/sums/convergence.h"
#include "math/areas/sums/counts.h"
#include "math/areas/sums/numerical_sums.h"
#include "math/arith/attempt.h"
#include "math/evidence/regions.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

constexpr size_t kSamples = 3;     // Of the parameters: one positive, one negative, one mixed.
constexpr long kCheckDigits = 30;  // As agree() compares.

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
  const Check check = for_samples(symbols_of(all), kSamples, q.scope, [&](const Substitution& sample) {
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
  return check.conditions.empty() ? check : refuted();
}

// A formula that is right for the first terms may not be past a step, as in min(k, 100) or binomial(k, 40).
std::vector<long> lengths_to_test(const Expr& term) {
  constexpr double kFarthestStep = 2000;  // Twice as many terms are added.
  constexpr double kNearStep = 10;        // The usual lengths reach well past it.
  std::vector<long> lengths = {0, 1, 2, 3, 4, 5, 8, 13, 30, 31};
  for (const Expr& step :
       parts_where(term, [](const Expr& e) { return e.is_among(kStepFunctions) || e.is_call("binomial"); })) {
    for (const Expr& number : parts_where(step, &Expr::is_number)) {
      const double size = std::max(std::abs(number.value().get_num().get_d()), number.value().get_den().get_d());
      if (size > kFarthestStep)
        fail(Fault::unable, "The term changes form too far out to check a formula. Split the range.");
      if (size > kNearStep) lengths.insert(lengths.end(), {2 * std::lround(size) + 3, 2 * std::lround(size) + 4});
    }
  }
  return lengths;
}

// As by induction, but with no regard to where the terms have values.
bool takes_each_step(const Fold& q, const Range& range, const Expr& value) {
  const Expr& n = range.high.is(Kind::add) ? range.high.args().back() : range.high;
  if (!n.is(Kind::symbol) || contains(list({range.term, range.low, range.high - n}), n)) return false;
  return unless_refused([&] {
    const auto term = [&range](const Expr& k) { return substitute(range.term, range.k, k); };
    return is_zero(substitute(value, n, range.low - (range.high - n)) - term(range.low), q.scope) == Truth::yes &&
           is_zero(substitute(value, n, n + 1) - q.joined({value, term(range.high + 1)}), q.scope) == Truth::yes;
  });
}

Check check_formula(const Fold& q, const Range& range, const Expr& value) {
  constexpr long kLongestRange = 5000;  // For one that grows faster than its count.
  constexpr int kFewestRanges = 3;      // Two points fit too many formulas.
  const Exprs counters = symbols_of(list({range.low, range.high}));
  Exprs others = symbols_except(list({range.term, value}), range.k);
  std::erase_if(others, [&counters](const Expr& s) { return std::ranges::count(counters, s) > 0; });
  // The lengths are counted from the lower bound, or all of them might lie below it.
  const long first = counters.size() == 1 && range.high == counters[0] ? range.low.small_integer().value_or(0) : 0;
  bool fails_at_zero = false;
  std::set<long> holes;  // The counts at which the terms have values, and the formula has none for any parameters.
  Check check = for_samples(others, kSamples, q.scope, [&](Substitution sample) {
    int agreed = 0;
    Substitution counts;
    for (const long length : lengths_to_test(range.term)) {
      const long n = length + std::max(first - 1, 0L);
      for (size_t i = 0; i < counters.size(); ++i)
        counts[counters[i]] = sample[counters[i]] =
            contains(range.high, counters[i]) ? n + static_cast<long>(i) : 1 + n / 3;
      const long count = substitute(range.high - range.low + 1, sample).small_integer().value_or(0);
      if (count < 1 || count > kLongestRange || !is_allowed(sample, q.scope)) continue;
      const auto routes = [&] {
        const Point point = to_point(sample);
        const Ball low = enclose(range.low, point);
        return std::pair(
            joined_balls(q, count, [&](long i) { return enclose(range.term, with(point, range.k, low + i)); }),
            enclose(value, point));
      };
      const Truth same = agree(routes);
      if (same == Truth::no && n > 0) return refuted();
      if (same == Truth::unknown && n > 0 && routes().first.finite() &&
          !unless_refused([&] { return std::optional(substitute(value, counts)); }))
        holes.insert(n);
      fails_at_zero |= same != Truth::yes && n == 0;
      agreed += same == Truth::yes ? 1 : 0;
    }
    return agreed >= kFewestRanges ? tested(fmt::format("agrees with the terms to 30 digits for {} ranges", agreed))
                                   : unchecked("its terms could not be evaluated");
  });
  // One hole is a pole, as in a ratio that depends on the count. More are a stretch on which the formula is not the
  // sum.
  if (holes.size() > 1 || (!holes.empty() && counters.size() != 1)) return refuted();
  for (const long n : holes) check.conditions.push_back(relation("!=", counters[0], n));
  // The assumptions may allow too few of the short ranges.
  if (!check.passed() && !check.refuted() && takes_each_step(q, range, value))
    return tested("it starts with the first term, and each step adds the next");
  for (const Expr& n : fails_at_zero ? symbols_of(range.high) : Exprs())
    check.conditions.push_back(relation(">", n, 0));
  return check;
}

Tail sampled_tail_at(const Fold& q, const Substitution& sample) {
  const auto tail = [&](const Range& range) { return sampled_tail(q.as_sum(range.at(sample))); };
  return q.is_endless_both_ways() ? of_both_halves(tail(q.upper_half()), tail(q.lower_half())) : tail(q.range());
}

Check check_against_estimate(const Fold& q, const Range& range, const Expr& value, const Substitution& sample) {
  constexpr long kBits = 256;          // Ample for the digits compared.
  constexpr long kDigitsOfZero = 20;   // An estimate of 0 has no relative accuracy to go by.
  constexpr long kDoubtfulDigits = 2;  // The estimate's own error is a guess.
  constexpr double kDoubtfulBits = 6;  // Likewise.
  const std::optional<Estimate> estimate = estimated_total(q, range.at(sample), kCheckDigits);
  if (!estimate) return unchecked("it converges too slowly to sum numerically");
  const Ball& total = estimate->likely_range();
  const Precision working(kBits);
  const long digits =
      total.may_be_zero() ? kDigitsOfZero : std::min(total.accuracy() * 3 / 10, kCheckDigits) - kDoubtfulDigits;
  return tested_if(is_close(total, enclose(value, to_point(sample)), digits, total.log_radius() + kDoubtfulBits),
                   fmt::format("agrees with numerical summation to {} digits", digits));
}

Check check_endless(const Fold& q, const Expr& value) {
  const Range range = q.range();
  const Scope converging = q.scope.assuming(ratio_test_conditions(q.as_sum(range)));
  return for_regions(list({range.term, range.low}), range.k, value, converging, [&](const Substitution& sample) {
    const Tail tail = sampled_tail_at(q, sample);
    if (tail == Tail::unclear) return unchecked("its convergence could not be judged");
    if (tail == Tail::converges)
      return is_infinite(value) ? refuted() : check_against_estimate(q, range, value, sample);
    const bool has_sign = q.is_sum() || tail == Tail::falls || range.term.known(kPositive);
    const Expr end = tail == Tail::grows ? infinity() : q.is_sum() ? -infinity() : 0;
    return tested_if(tail != Tail::oscillates && has_sign && value == end,
                     "its terms far out are too large for it to converge");
  });
}

Check check_partial_totals(const Fold& q, const Candidate& answer) {
  const Range range = q.range();
  const Expr n = fresh_symbol(kInteger | kPositive);
  const Expr formula = substitute(answer.witnesses[1], range.k, n);
  const Check terms = check_formula(q, range.up_to(n), formula);
  if (!terms.passed()) return refuted();
  const Approach approach{n, infinity(), -1};
  if (!answer.has_value())
    return tested_if(q.is_endless() && seems_to_oscillate(formula, approach, q.scope), terms.method);
  Check end = q.is_endless() ? check_limit(formula, approach, answer.value, q.scope)
                             : check_same(substitute(formula, n, range.high), answer.value, "", q.scope);
  if (!end.passed()) return end;
  end.method = q.is_endless() ? "a formula for the totals agrees with the terms, and " + end.method : terms.method;
  std::ranges::copy_if(terms.conditions, std::back_inserter(end.conditions),
                       [&n](const Expr& c) { return !contains(c, n); });
  return end;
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

Check check_no_total(const Fold& q, const Candidate& answer) {
  if (witness::is(answer, witness::missing_term())) return check_missing_term(q, answer.witnesses[1]);
  if (witness::is(answer, witness::partial_totals())) return check_partial_totals(q, answer);
  return tested_if(
      q.is_sum() && q.is_endless() && q.range().parameters().empty() && sampled_tail_at(q, {}) == Tail::oscillates,
      "its terms far out do not settle");
}

// Both ways from 0 are taken together, which hides two halves that diverge.
bool has_unsettled_halves(const Fold& q) {
  if (!q.is_endless_both_ways()) return false;
  return std::ranges::any_of(
      sample_values(q.general().range.parameters(), 1, q.scope),
      [&q](const Substitution& sample) { return sampled_tail_at(q, sample) == Tail::oscillates; });
}

bool is_definition_of_zeta(const Fold& q, const Expr& value) {
  return q.is_sum() && value.is_call("zeta") && (value[0] - 1).known(kPositive) && value == sum_as_zeta(q.range());
}

}  // namespace

std::optional<Estimate> estimated_total(const Fold& q, const Range& range, long digits) {
  const Precision working(bits_for(digits + kCheckDigits));
  const Range sum = q.as_sum(range);
  const auto total = sampled_tail(sum) == Tail::converges ? sum_numerically(sum, digits, q.scope) : std::nullopt;
  return total && !q.is_sum() ? Estimate::guessed(Ball::of(acb_exp, total->likely_range())) : total;
}

Check test_fold(const Fold& q, const Candidate& answer) {
  if (!answer.has_value()) return check_no_total(q, answer);
  const bool has_formula = witness::is(answer, witness::partial_totals());
  if (q.has_few_enough_terms() && !has_formula) return check_listed(q, answer.value);
  const Range range = q.range();
  if (!is_scalar(answer.value) || (!range.low.has_symbols() && !poles_of(q).empty()) || has_unsettled_halves(q))
    return refuted();
  if (witness::is(answer, witness::estimate()))
    return unchecked("it rests on numerical values alone, whose error is estimated and not bounded");
  const Expr value = canonical(answer.value);
  Check check = has_formula      ? check_partial_totals(q, answer)
                : q.is_endless() ? check_endless(q, value)
                                 : check_formula(q, range, value);
  // Any other formula may have been fitted, or come from a library that is often wrong.
  const bool is_derived = has_formula || witness::is(answer, witness::derivation()) || is_definition_of_zeta(q, value);
  if (check.refuted() || (!check.passed() && !is_derived)) return refuted();
  std::ranges::copy(needs_of(q, value).stated, std::back_inserter(check.conditions));
  return check;
}

}  // namespace reckon
