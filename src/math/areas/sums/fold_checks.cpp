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

Check check_partial_totals(const Fold& q, const Candidate& answer) {
  const Range range = q.range();
  const Expr n = fresh_symbol(kInteger | kPositive);
  const Expr formula = substitute(answer.witnesses[1], range.k, n);
  const Check terms = check_formula(q, range.up_to(n), formula);
  if (!terms.passed()) return refuted();
  Check end = check_same(substitute(formula, n, range.high), answer.value, "", q.scope);
  if (!end.passed()) return end;
  end.method = terms.method;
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

}  // namespace

Check test_fold(const Fold& q, const Candidate& answer) {
  if (!answer.has_value())
    return witness::is(answer, witness::missing_term()) ? check_missing_term(q, answer.witnesses[1]) : refuted();
  const bool has_formula = witness::is(answer, witness::partial_totals());
  if (q.has_few_enough_terms() && !has_formula) return check_listed(q, answer.value);
  const Range range = q.range();
  if (!is_scalar(answer.value) || (!range.low.has_symbols() && !poles_of(q).empty())) return refuted();
  const Expr value = canonical(answer.value);
  Check check = has_formula ? check_partial_totals(q, answer) : check_formula(q, range, value);
  // Any other formula may have been fitted, or come from a library that is often wrong.
  const bool is_derived = has_formula || witness::is(answer, witness::derivation());
  if (check.refuted() || (!check.passed() && !is_derived)) return refuted();
  std::ranges::copy(needs_of(q, value).stated, std::back_inserter(check.conditions));
  return check;
}

}  // namespace reckon
