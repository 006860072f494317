// A short range is taken term by term. Otherwise a formula for the total up to any index is sought, and the answer is
// its value at the upper bound.
#include "math/areas/sums/fold_methods.h"

#include "math/areas/sums/counts.h"
#include "math/areas/sums/finite_totals.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/methods/simplify.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kFewTerms = 3000;  // They cost less than the search for a formula.

Candidate with_witnesses(Candidate answer, Exprs witnesses) {
  answer.witnesses = std::move(witnesses);
  return answer;
}

Candidate lacking_term(const Expr& index, const std::string& message) {
  return with_witnesses(Candidate::no_value(message), {witness::missing_term(), index});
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
  if (q.count() || !list({q.lower, q.upper}).has_symbols()) return std::nullopt;
  const auto reversed = within(kGlance, [&q] { return prove(relation(">", q.lower, q.upper), q.scope.assumptions); });
  return reversed ? std::optional<Candidate>(q.joined({})) : std::nullopt;
}

std::optional<Candidate> by_missing_term(const Fold& q) {
  try {
    const std::optional<Expr> pole = pole_in_reach(q);
    if (!pole) return std::nullopt;
    return lacking_term(*pole, fmt::format("The term has no value at {}, which the range reaches.", quote(*pole)));
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::undefined) throw;
    return lacking_term(q.lower, failure.what());
  }
}

struct TotalFormula {
  Expr value;
  Exprs conditions;
};

// The derivation may use what any formula needs: a range that is not reversed and passes no pole, and counts.
std::optional<TotalFormula> formula_for(const Fold& q, const Range& range, const Exprs& known) {
  const Needs needs = needs_of(q, q.joined({}));
  const Scope scope = q.scope.assuming(needs.stated).assuming(needs.tacit).assuming(known);
  const std::optional<Expr> found = attempt(kThorough, [&]() -> std::optional<Expr> {
    Premises premises(range, scope);
    const std::optional<Expr> value = finite_total(q.kind, range, premises);
    return value ? std::optional(list({*value, list(premises.needed())})) : std::nullopt;
  });
  return found ? std::optional(TotalFormula{(*found)[0], (*found)[1].args()}) : std::nullopt;
}

// A condition that each count meets goes without saying.
Candidate under_its_conditions(const Fold& q, const TotalFormula& formula, Exprs witnesses) {
  const Needs needs = needs_of(q, formula.value);
  const Range range = q.range();
  Candidate answer(formula.value);
  answer.witnesses = std::move(witnesses);
  answer.conditions = needs.stated;
  answer.tacit_conditions = needs.tacit;
  const Exprs counts = range.low.has_symbols() ? Exprs() : symbols_of(range.high);
  const Premises usual =
      Premises(range, q.scope).assuming(mapped(counts, [](const Expr& n) { return relation(">=", n, 0); }));
  for (const Expr& condition : formula.conditions) {
    if (decide(condition) == true || std::ranges::count(answer.conditions, condition) > 0) continue;
    if (!condition.has_symbols() || decide(condition) == false)
      fail(Fault::unable, "The formula does not reach so far.");
    (usual.imply(condition) ? answer.tacit_conditions : answer.conditions).push_back(condition);
  }
  // Of two bounds, the weaker says nothing.
  for (size_t i = answer.conditions.size(); i-- > 0;) {
    if (answer.conditions[i].is_call("=")) continue;  // The premises take a count for whole.
    Exprs others = answer.conditions;
    others.erase(others.begin() + static_cast<long>(i));
    if (Premises({0, range.k, 1, 1}, q.scope).assuming(others).imply(answer.conditions[i])) answer.conditions = others;
  }
  return answer;
}

std::optional<Candidate> by_formula(const Fold& q) {
  const Range range = q.range();
  const auto formula = list({range.low, range.high}).has_symbols() ? formula_for(q, range, {}) : std::nullopt;
  return formula ? std::optional(under_its_conditions(q, *formula, {witness::derivation()})) : std::nullopt;
}

// Up to a symbol, so that the formula can be checked on short ranges however long this one is.
std::optional<Candidate> by_partial_totals(const Fold& q) {
  const Range range = q.range();
  if (list({range.low, range.high}).has_symbols()) return std::nullopt;
  const Expr n = fresh_symbol(kInteger);
  const auto formula = formula_for(q, range.up_to(n), {relation(">=", n, range.low), relation("<=", n, range.high)});
  if (!formula) return std::nullopt;
  return under_its_conditions(
      q, {tidy(substitute(formula->value, n, range.high)), substitute(list(formula->conditions), n, range.high).args()},
      {witness::partial_totals(), substitute(formula->value, n, range.k)});
}

std::optional<Candidate> declined(const Fold& q) {
  if (q.count() > kMostTerms)
    fail(Fault::too_large,
         "No closed form was found, and at most a million terms are taken one by one. Split the range.");
  q.range();
  fail(Fault::unable,
       "No closed form was found. With whole numbers as bounds, up to a million terms are taken one by one.");
}

}  // namespace

std::vector<FoldMethod> fold_methods() {
  return {[](const Fold& q) { return term_by_term(q, kFewTerms); },
          by_reversed_range,
          by_missing_term,
          by_formula,
          by_partial_totals,
          [](const Fold& q) { return term_by_term(q, kMostTerms); },
          declined};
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
  const std::optional<TotalFormula> formula = formula_for(q, range.up_to(n), {});
  return formula ? std::optional(substitute(formula->value, n, range.k)) : std::nullopt;
}

}  // namespace reckon
