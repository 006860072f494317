// A short range is taken term by term. Otherwise a formula for the total up to any index is sought, and the answer is
// its value or its limit at the upper bound. An infinite range may also have a formula of its own, diverge, or be
// estimated.
#include "math/areas/sums/fold_methods.h"

#include "math/areas/limits/limit.h"
#include "math/areas/sums/convergence.h"
#include "math/areas/sums/counts.h"
#include "math/areas/sums/numerical_sums.h"
#include "math/arith/attempt.h"
#include "math/arith/decimal.h"
#include "math/arith/polynomial.h"
#include "math/evidence/recognize.h"
#include "math/evidence/sampling.h"
#include "math/methods/simplify.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kFewTerms = 3000;  // They cost less than the search for a formula.

using ClosedForm = std::function<std::optional<Expr>(const Range&, const Scope&)>;

ClosedForm in_any_scope(std::optional<Expr> (*form)(const Range&)) {
  return [form](const Range& range, const Scope& /*scope*/) { return form(range); };
}

Candidate with_witnesses(Candidate answer, Exprs witnesses) {
  answer.witnesses = std::move(witnesses);
  return answer;
}

Candidate derived(Candidate answer) { return with_witnesses(std::move(answer), {witness::derivation()}); }

Candidate lacking_term(const Expr& index, const std::string& message) {
  return with_witnesses(Candidate::no_value(message), {witness::missing_term(), index});
}

Candidate under_its_needs(const Fold& q, const Expr& formula) {
  Needs needs = needs_of(q, formula);
  Candidate answer(formula);
  answer.conditions = std::move(needs.stated);
  answer.tacit_conditions = std::move(needs.tacit);
  return answer;
}

std::optional<Candidate> term_by_term(const Fold& q, long most) {
  constexpr size_t kMostTidiedApart = 2000;  // Each takes up to a millisecond.
  if (!q.count() || q.count() > most) return std::nullopt;
  const Fold::Listed& listed = q.listed();
  if (listed.gap) return lacking_term(q.lower + std::ssize(listed.terms), listed.gap->what());
  const Expr total = q.joined(listed.terms);
  // Roots may cancel once each is cleared from its denominator.
  const bool has_roots = !total.has_symbols() && total.is(Kind::add) && total.size() < kMostTidiedApart;
  const Exprs forms = has_roots ? mapped(total.args(), tidy) : Exprs();
  const bool is_shorter = has_roots && add(forms).weight() < total.weight();
  Candidate answer(tidy(is_shorter ? add(forms) : total));
  if (is_shorter) answer.proof.certificate = forms;
  if (q.lower == infinity() || q.upper == -infinity()) {
    answer.remarks.note("No whole number lies from the lower bound up to the upper one, so the range is empty.");
  } else if (q.count() < 0) {
    answer.remarks.note("The upper bound is below the lower one, so the range is empty.");
  }
  return answer;
}

std::optional<Candidate> by_reversed_range(const Fold& q) {
  if (q.count() || q.is_endless() || !list({q.lower, q.upper}).has_symbols()) return std::nullopt;
  const auto reversed = within(kGlance, [&q] { return prove(relation(">", q.lower, q.upper), q.scope.assumptions); });
  return reversed ? std::optional<Candidate>(q.joined({})) : std::nullopt;
}

std::optional<Candidate> by_missing_term(const Fold& q) {
  try {
    const Exprs poles = q.range().low.has_symbols() ? Exprs() : poles_of(q);
    if (poles.empty()) return std::nullopt;
    return lacking_term(poles[0],
                        fmt::format("The term has no value at {}, which the range reaches.", quote(poles[0])));
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::undefined) throw;
    return lacking_term(q.lower != -infinity() ? q.lower : q.upper != infinity() ? q.upper : 0, failure.what());
  }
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

// A product's formula for whole parameters may be a ratio of poles where they are large. That for all values is not.
std::optional<Expr> product_formula(const Range& range, const Scope& scope) {
  constexpr std::array<long, 3> kTrials = {10'000, 100, 5};  // The first that the assumptions allow is taken.
  if (range.high == infinity()) return std::nullopt;
  std::optional<Expr> value = closed_product(range, scope);
  Substitution trial;
  Substitution as_real;
  for (const Expr& s : symbols_except(range.term, range.k)) {
    if (!s.known(kInteger) || s.known(kNonpositive) || contains(list({range.low, range.high}), s)) continue;
    const auto* large = std::ranges::find_if(kTrials, [&s, &scope](long size) {
      return is_allowed({{s, size}}, scope);
    });
    if (large == kTrials.end()) continue;
    trial[s] = *large;
    as_real[s] = Expr::symbol(s.name());
  }
  for (const Expr& n : symbols_of(range.high)) trial[n] = 2;
  if (!value || as_real.empty() || unless_refused([&] { return std::optional(substitute(*value, trial)); }))
    return value;
  return closed_product(range.at(as_real), scope);
}

FoldMethod by_formula(const ClosedForm& form) {
  return [form](const Fold& q) -> std::optional<Candidate> {
    const Range range = q.range();
    const auto value = range.high.is_number() ? std::nullopt : unless_refused([&] { return form(range, q.scope); });
    return value ? std::optional(under_its_needs(q, *value)) : std::nullopt;
  };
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
  const Candidate answer = under_its_needs(q, shortened(found->value));
  if (!found->is_guess) return answer;
  // Only the ratio test says that there is no finite sum. Which infinity it is was read off values.
  return fails_ratio_test(sum, q.scope) ? std::optional(with_witnesses(answer, {witness::estimate()})) : std::nullopt;
}

// Up to a symbol, so that the formula can be checked on short ranges however long this one is.
FoldMethod by_partial_totals(const ClosedForm& form) {
  return [form](const Fold& q) -> std::optional<Candidate> {
    const Range range = q.range();
    const Expr n = fresh_symbol(kInteger | kPositive);
    const auto formula =
        range.high.has_symbols() ? std::nullopt : unless_refused([&] { return form(range.up_to(n), q.scope); });
    if (!formula) return std::nullopt;
    auto answer = range.high == infinity() ? at_infinity(q, range, *formula, n)
                                           : under_its_needs(q, tidy(substitute(*formula, n, range.high)));
    if (!answer || !answer->witnesses.empty()) return answer;
    return with_witnesses(*answer, {witness::partial_totals(), substitute(*formula, n, range.k)});
  };
}

std::optional<Candidate> by_hypergeometric_series(const Fold& q) {
  const Range range = q.range();
  if (!q.is_endless() || range.parameters().empty() || fails_ratio_test(range, q.scope)) return std::nullopt;
  const std::optional<Expr> value = sum_as_hypergeometric(range, q.scope);
  return value ? std::optional(derived(under_its_needs(q, *value))) : std::nullopt;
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
  if (q.count() > kMostTerms)
    fail(Fault::too_large,
         "No closed form was found, and at most a million terms are taken one by one. Split the range.");
  const Range range = q.range();
  if (!q.is_endless()) {
    fail(Fault::unable,
         "No closed form was found. With whole numbers as bounds, up to a million terms are taken one by one.");
  }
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
  return with_witnesses(answer, {witness::estimate()});
}

}  // namespace

std::vector<FoldMethod> fold_methods(Kind kind) {
  std::vector<FoldMethod> methods = {[](const Fold& q) { return term_by_term(q, kFewTerms); }, by_reversed_range,
                                     by_missing_term, by_divergence};
  const std::vector<ClosedForm> forms =
      kind == Kind::mul ? std::vector<ClosedForm>{product_formula}
                        : std::vector<ClosedForm>{in_any_scope(sum_of_polynomial), in_any_scope(sum_by_telescoping),
                                                  in_any_scope(sum_as_zeta), in_any_scope(sum_by_giac), sum_by_fitting};
  for (const ClosedForm& form : forms) methods.insert(methods.end(), {by_formula(form), by_partial_totals(form)});
  methods.emplace_back([](const Fold& q) { return term_by_term(q, kMostTerms); });
  if (kind == Kind::add) methods.emplace_back(by_hypergeometric_series);
  methods.emplace_back(by_estimate);
  return methods;
}

std::optional<Expr> partial_totals_behind(const Fold& q, const Candidate& answer) {
  if (witness::is(answer, witness::partial_totals())) return answer.witnesses[1];
  const Range range = q.range();
  for (const Expr& n : symbols_of(range.high)) {
    const auto line = slope_and_offset(range.high, n);
    if (line && line->first == 1 && !contains(list({range.term, range.low}), n))
      return substitute(answer.value, n, range.k - line->second);
  }
  const Expr n = fresh_symbol(kInteger);
  std::optional<Expr> formula =
      q.is_sum() ? sum_of_polynomial(range.up_to(n)) : closed_product(range.up_to(n), q.scope);
  if (!formula && q.is_sum()) formula = sum_by_telescoping(range.up_to(n));
  return formula ? std::optional(substitute(*formula, n, range.k)) : std::nullopt;
}

}  // namespace reckon
