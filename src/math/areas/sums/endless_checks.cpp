// A closed form is compared with an enclosure of the total. An infinity comes from the expansion of the term, and is
// compared with a far bound in ball arithmetic: the sum of 1/(k*log(k)*log(log(k))) is infinite.
#include "math/areas/sums/endless.h"

#include "math/areas/sums/endless_range.h"
#include "math/areas/sums/far_bounds.h"
#include "math/arith/attempt.h"
#include "math/evidence/sampling.h"

namespace reckon {
namespace {

constexpr size_t kEndlessSamples = 3;  // Of the parameters: one positive, one negative, one mixed.
constexpr long kEndlessCheckDigits = 20;
constexpr long kFewestAgreedBits = 30;

Check check_against_enclosure(const EndlessRange& range, const Expr& value, const Scope& scope) {
  const auto total = within(kBrief, [&] { return enclose_total(range, kEndlessCheckDigits, scope); });
  const Ball claimed = accurately([&value] { return enclose(value); }, bits_for(kEndlessCheckDigits));
  if (!total || !claimed.finite()) return unchecked("derived; its tail could not be bounded numerically");
  if (acb_overlaps(*total, claimed) == 0) return refuted();
  const bool is_sharp = std::min(total->accuracy(), claimed.accuracy()) > kFewestAgreedBits ||
                        (claimed.may_be_zero() && total->log_size() < -kFewestAgreedBits);
  return is_sharp ? tested("derived, and agrees with the sum of its terms, whose tail is bounded")
                  : unchecked("derived; its tail could not be bounded numerically");
}

bool is_beyond_divergent_series(const Expr& term, const Expr& k) {
  constexpr long kBitsOfComparison = 128;
  const Precision working(kBitsOfComparison);
  const Integer start = Integer(1) << kBitsOfComparison;
  const std::optional<FarTerm> far = enclose_far(term, k, {start});
  return far && far->coefficient.is_real() && far->coefficient.positive() &&
         scale_bound(raised(far->scale * FarScale{{1, 1, 1}}, -1), Ball(Rational(start))).finite();
}

Check check_divergent_total(const EndlessRange& range, const Expr& value) {
  const int sign = value == (range.is_sum() ? -infinity() : 0) ? -1 : 1;
  if (!range.is_sum() && std::ranges::count(range.head, Expr(0)) > 0) return tested("one of its factors is 0");
  const bool agrees = std::ranges::any_of(range.tails, [&](const Expr& term) {
    return is_beyond_divergent_series(sign * (range.is_sum() ? term : log(term)), range.k);
  });
  return agrees ? tested("derived from the expansion of its term, which a bound in ball arithmetic confirms")
                : unchecked("derived from the expansion of its term");
}

Check at_some_parameters(const EndlessRange& range, const Candidate& answer, const Scope& scope,
                         const std::function<Check(const EndlessRange&, const Expr&)>& test) {
  Check best = unchecked("derived; no values of its parameters could be tried");
  const Exprs symbols = symbols_except(list({range.all_terms(), answer.value}), range.k);
  for (const Substitution& sample :
       sample_values(symbols, kEndlessSamples, scope.assuming(answer.conditions).assuming(answer.tacit_conditions))) {
    const auto own =
        unless_refused([&] { return std::optional(test(range.at(sample), substitute(answer.value, sample))); });
    if (own && own->refuted()) return refuted();
    if (own && !best.passed()) best = *own;
  }
  return best;
}

}  // namespace

Check test_endless(const Fold& q, const Candidate& answer) {
  const EndlessRange range = laid_out(q);
  if (range.gap) return tested_if(!answer.has_value(), "the term has no value at an index of the range");
  if (!is_scalar(answer.value)) return refuted();
  if (answer.witnesses == Exprs{enclosed_total()})
    return unchecked("its terms were added in ball arithmetic, with a bound on all the rest; there is no second route");
  if (!answer.has_value() || answer.value.has_infinity() || (!q.is_sum() && answer.value == 0)) {
    const std::optional<Case> total =
        divergent_total(range, q.scope.assuming(range.stated).assuming(answer.conditions));
    if (!total || !total->conditions.empty() || total->outcome != (answer.has_value() ? answer.value : no_limit()))
      return refuted();
    return answer.has_value() ? at_some_parameters(range, answer, q.scope, check_divergent_total)
                              : tested("derived from the expansion of its term");
  }
  // Samples cannot show the range of a parameter.
  const bool is_derived = answer.witnesses == Exprs{derived_total()};
  if (!is_derived && !range.parameters().empty()) return refuted();
  const Check check = at_some_parameters(range, answer, q.scope, [&q](const EndlessRange& own, const Expr& value) {
    return check_against_enclosure(own, value, q.scope);
  });
  return check.passed() || is_derived ? check : refuted();
}

}  // namespace reckon
