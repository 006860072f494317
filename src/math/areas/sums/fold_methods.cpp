// A short range is taken term by term. Otherwise a formula for the total up to any index is sought, and the answer is
// its value at the upper bound.
#include "math/areas/sums/fold_methods.h"

#include "math/areas/sums/counts.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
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
  if (q.count() || !list({q.lower, q.upper}).has_symbols()) return std::nullopt;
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
    return lacking_term(q.lower, failure.what());
  }
}

// A product's formula for whole parameters may be a ratio of poles where they are large. That for all values is not.
std::optional<Expr> product_formula(const Range& range, const Scope& scope) {
  constexpr std::array<long, 3> kTrials = {10'000, 100, 5};  // The first that the assumptions allow is taken.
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

// Up to a symbol, so that the formula can be checked on short ranges however long this one is.
FoldMethod by_partial_totals(const ClosedForm& form) {
  return [form](const Fold& q) -> std::optional<Candidate> {
    const Range range = q.range();
    const Expr n = fresh_symbol(kInteger | kPositive);
    const auto formula =
        range.high.has_symbols() ? std::nullopt : unless_refused([&] { return form(range.up_to(n), q.scope); });
    if (!formula) return std::nullopt;
    const Candidate answer = under_its_needs(q, tidy(substitute(*formula, n, range.high)));
    return with_witnesses(answer, {witness::partial_totals(), substitute(*formula, n, range.k)});
  };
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

std::vector<FoldMethod> fold_methods(Kind kind) {
  std::vector<FoldMethod> methods = {[](const Fold& q) { return term_by_term(q, kFewTerms); }, by_reversed_range,
                                     by_missing_term};
  const std::vector<ClosedForm> forms =
      kind == Kind::mul ? std::vector<ClosedForm>{product_formula}
                        : std::vector<ClosedForm>{in_any_scope(sum_of_polynomial), in_any_scope(sum_by_telescoping),
                                                  in_any_scope(sum_by_giac), sum_by_fitting};
  for (const ClosedForm& form : forms) methods.insert(methods.end(), {by_formula(form), by_partial_totals(form)});
  methods.emplace_back([](const Fold& q) { return term_by_term(q, kMostTerms); });
  methods.emplace_back(declined);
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
