// An infinite range may have a formula of its own, be the limit of its partial totals, diverge, or be estimated.
#include "math/areas/sums/endless.h"

#include "math/areas/limits/limit.h"
#include "math/areas/sums/convergence.h"
#include "math/areas/sums/counts.h"
#include "math/areas/sums/numerical_sums.h"
#include "math/arith/attempt.h"
#include "math/arith/decimal.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/evidence/recognize.h"
#include "math/evidence/regions.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kCheckDigits = 30;  // As agree() compares.

Candidate witnessed(Candidate answer, Exprs witnesses) {
  answer.witnesses = std::move(witnesses);
  return answer;
}

Candidate derived(Candidate answer) { return witnessed(std::move(answer), {witness::derivation()}); }

Candidate where_it_converges(const Fold& q, const Expr& formula) {
  const Range sum = q.as_sum(q.range());
  Candidate answer(formula);
  if (!formula.has_infinity() || !fails_ratio_test(sum, q.scope)) answer.conditions = ratio_test_conditions(sum);
  Needs needs = needs_of(q, formula);
  if (answer.conditions.empty()) answer.conditions = std::move(needs.stated);
  answer.tacit_conditions = std::move(needs.tacit);
  return answer;
}

std::optional<Expr> sum_as_hypergeometric(const Range& sum, const Scope& scope) {
  const Expr ratio = substitute(term_ratio(sum), sum.k, sum.k + sum.low) * (sum.k + 1);
  if (sum.high != infinity() || !is_rational_function(ratio, sum.k)) return std::nullopt;
  const auto [above, below] = numerator_and_denominator(ratio);
  const auto negated_roots = [&sum, &scope](const Expr& polynomial) {
    Exprs roots;
    for (const Root& root : polynomial_roots(polynomial, sum.k, scope))
      roots.insert(roots.end(), root.multiplicity, -root.value);
    return list(roots);
  };
  const auto top = [&sum](const Expr& polynomial) { return coefficients(polynomial, sum.k).value_or(Exprs{1}).back(); };
  const Expr upper = negated_roots(above);
  const Expr lower = negated_roots(below);
  const Expr z = cancel(top(above) / top(below));
  return substitute(sum.term, sum.k, sum.low) *
         (upper.size() == 1 && lower.size() == 0 ? pow(1 - z, -upper[0]) : call("hyper", {upper, lower, z}));
}

std::optional<Estimate> estimated_total(const Fold& q, const Range& range, long digits) {
  const Precision working(bits_for(digits + kCheckDigits));
  const Range sum = q.as_sum(range);
  const auto total = sampled_tail(sum) == Tail::converges ? sum_numerically(sum, digits, q.scope) : std::nullopt;
  return total && !q.is_sum() ? Estimate::guessed(Ball::of(acb_exp, total->likely_range())) : total;
}

// The samples only spare a sum that plainly converges the search for a limit.
Tail divergence_of(const Range& sum) {
  if (!sum.parameters().empty()) return Tail::unclear;
  return sampled_tail(sum) == Tail::converges ? Tail::converges : derived_divergence(sum);
}

std::optional<Candidate> by_divergence(const Fold& q) {
  if (!q.is_endless()) return std::nullopt;
  const Tail tail = q.is_endless_both_ways() ? of_both_halves(divergence_of(q.as_sum(q.upper_half())),
                                                              divergence_of(q.as_sum(q.lower_half())))
                                             : divergence_of(q.as_sum(q.range()));
  if (tail == Tail::oscillates && q.is_sum()) {
    return Candidate::no_value(
        q.is_endless_both_ways()
            ? "The sum has no value: its two halves do not settle. For a principal value, take a limit of finite sums."
            : "The sum has no value: its terms do not go to 0, and keep changing sign.");
  }
  if (tail == Tail::grows && (q.is_sum() || q.range().term.known(kPositive))) return derived(infinity());
  return tail == Tail::falls ? std::optional(derived(q.is_sum() ? -infinity() : 0)) : std::nullopt;
}

std::optional<Candidate> at_infinity(const Fold& q, const Range& range, const Expr& formula, const Expr& n) {
  // Where the ratio test promises a sum, a limit that finds none has looked only at other values of the parameters.
  const Range sum = q.as_sum(range);
  const bool converges_somewhere = !ratio_test_conditions(sum).empty() && !fails_ratio_test(sum, q.scope);
  const Approach approach{n, infinity(), -1};
  const std::optional<Limit> found = find_limit(formula, approach, q.scope);
  if (!found && !converges_somewhere && has_two_limit_points(formula, approach, q.scope))
    return Candidate::no_value("It has no value: the totals up to n keep oscillating as n grows.");
  if (!found || (found->is_guess && !is_infinite(found->value))) return std::nullopt;
  // Samples do not find the values of the parameters at which growing parts cancel, or overtake each other.
  if (found->value.has_infinity() &&
      (converges_somewhere || (!range.parameters().empty() && expand(range.term).is(Kind::add))))
    return std::nullopt;
  const Candidate answer = where_it_converges(q, shortened(found->value));
  if (!found->is_guess) return answer;
  // Only the ratio test says that there is no finite sum. Which infinity it is was read off values.
  return fails_ratio_test(sum, q.scope) ? std::optional(witnessed(answer, {Expr::text("estimate")})) : std::nullopt;
}

std::optional<Candidate> by_hypergeometric_series(const Fold& q) {
  const Range range = q.range();
  if (!q.is_endless() || range.parameters().empty() || fails_ratio_test(range, q.scope)) return std::nullopt;
  const std::optional<Expr> value = sum_as_hypergeometric(range, q.scope);
  return value ? std::optional(derived(where_it_converges(q, *value))) : std::nullopt;
}

std::optional<Expr> closed_form_matching(const Ball& total) {
  constexpr long kLeastBitsMatched = 75;  // With fewer, a short form may fit by chance.
  constexpr long kMostBitsSearched = 90;  // A third of the bits at least are kept back, to confirm the match.
  if (total.accuracy() <= kLeastBitsMatched) return std::nullopt;
  const long searched = std::min(total.accuracy() * 2 / 3, kMostBitsSearched);
  const std::optional<Expr> guess = recognize(total.widened(total * Ball::power_of_two(-searched)));
  return guess && acb_overlaps(enclose(*guess), total) != 0 ? guess : std::nullopt;
}

std::optional<Candidate> by_estimate(const Fold& q) {
  constexpr long kSpareDigits = 10;     // So that the last digit shown is rounded rightly.
  constexpr long kFewestDigits = 45;    // To match a closed form.
  constexpr long kMostDigits = 350;     // Extrapolation takes the square of this in steps.
  constexpr long kMatchingDigits = 60;  // Beyond those shown, for the closed form's own value.
  const Range range = q.range();
  if (!range.parameters().empty()) return std::nullopt;
  // The terms may shrink as far as any sample reaches, and yet too slowly.
  const auto total =
      derived_divergence(q.as_sum(range)) != Tail::unclear
          ? std::nullopt
          : estimated_total(q, range, std::clamp(q.scope.digits + kSpareDigits, kFewestDigits, kMostDigits));
  if (!total) fail(Fault::unable, "No closed form was found, and numerical summation did not settle.");
  const Precision working(bits_for(q.scope.digits + kMatchingDigits));
  const std::optional<Expr> match = closed_form_matching(total->likely_range());
  Candidate answer(match ? *match : to_decimal(total->likely_range(), q.scope.digits));
  answer.remarks.note(match ? "This closed form was matched to the numerical value, not derived."
                            : "No closed form was found, so this is a decimal.");
  return witnessed(answer, {Expr::text("estimate")});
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

std::optional<Candidate> by_term_with_no_value(const Fold& q) {
  const Exprs poles = q.range().low.has_symbols() ? Exprs() : poles_of(q);
  if (poles.empty()) return std::nullopt;
  return derived(
      Candidate::no_value(fmt::format("The term has no value at {}, which the range reaches.", quote(poles[0]))));
}

std::optional<Candidate> by_closed_form(const Fold& q) {
  const Range range = q.range();
  const auto value = q.is_sum() ? sum_as_zeta(range) : std::nullopt;
  if (value) return derived(where_it_converges(q, *value));
  const auto proposed = q.is_sum() ? unless_refused([&] { return sum_by_giac(range); }) : std::nullopt;
  return proposed ? std::optional(where_it_converges(q, *proposed)) : std::nullopt;
}

std::optional<Candidate> by_limit_of_totals(const Fold& q) {
  const Range range = q.range();
  const Expr n = fresh_symbol(kInteger | kPositive);
  const auto formula = unless_refused(
      [&] { return q.is_sum() ? sum_by_telescoping(range.up_to(n)) : closed_product(range.up_to(n), q.scope); });
  return formula ? at_infinity(q, range, *formula, n) : std::nullopt;
}

}  // namespace

std::optional<Expr> sum_as_zeta(const Range& sum) {
  const auto [coefficient, rest] = split_free_factor(sum.term, sum.k);
  const auto [base, exponent] = base_and_exponent(rest);
  if (sum.high != infinity() || contains(base - sum.k, sum.k) || contains(exponent, sum.k) || exponent.is_integer())
    return std::nullopt;
  return coefficient * call("zeta", {-exponent, substitute(base, sum.k, sum.low)});
}

std::vector<FoldMethod> endless_methods(Kind kind) {
  std::vector<FoldMethod> methods = {by_term_with_no_value, by_divergence, by_limit_of_totals, by_closed_form};
  if (kind == Kind::add) methods.emplace_back(by_hypergeometric_series);
  methods.emplace_back(by_estimate);
  return methods;
}

Check test_endless(const Fold& q, const Candidate& answer) {
  const bool is_derived = witness::is(answer, witness::derivation());
  if (!answer.has_value())
    return tested_if(is_derived || (q.range().parameters().empty() && sampled_tail_at(q, {}) == Tail::oscillates),
                     "its terms do not settle");
  if (!is_scalar(answer.value) || has_unsettled_halves(q)) return refuted();
  if (witness::is(answer, Expr::text("estimate")))
    return unchecked("it rests on numerical values alone, whose error is estimated and not bounded");
  const Check check = check_endless(q, canonical(answer.value));
  return check.passed() || is_derived || is_definition_of_zeta(q, answer.value) ? check : refuted();
}

}  // namespace reckon
