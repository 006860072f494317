#include "math/areas/sums/unknown_terms.h"

#include "math/areas/sums/counts.h"
#include "math/arith/attempt.h"
#include "math/evidence/stand_ins.h"
#include "math/kernel/fold_forms.h"
#include "math/language/opaque_terms.h"

namespace reckon {
namespace {

// In the symbols as they were asked, which are not yet whole numbers.
OpenFold asked_fold(const Fold& q) {
  Substitution asked;
  for (const Expr& symbol : symbols_of(list({q.lower, q.upper}))) asked[symbol] = symbol;
  const Range& range = q.general().range;
  return {q.kind, substitute(range.term, asked), range.k, q.lower, q.upper, q.var.name()};
}

// The terms of a sum, or the factors of a product: those with an unknown of the index, and the others.
std::pair<Expr, Expr> open_and_closed(const OpenFold& fold) {
  const auto [factor, rest] = fold.is_sum() ? split_free_factor(fold.term, fold.k) : std::pair(Expr(1), fold.term);
  Exprs open;
  Exprs closed;
  for (const Expr& part : fold.is_sum() ? terms_of(rest) : factors_of(rest))
    (is_over_unknowns(fold.of(part)) ? open : closed).push_back(part);
  return {factor * fold.joined(open), factor * fold.joined(closed)};
}

Expr open_total(const OpenFold& fold, const Exprs& known) {
  const auto telescoped = within(kBrief, [&] { return std::optional(with_normal_folds(sealed(fold), known)); });
  if (telescoped && !any_part(*telescoped, is_fold)) return *telescoped;
  const auto [factor, rest] = fold.is_sum() ? split_free_factor(fold.term, fold.k) : std::pair(Expr(1), fold.term);
  return factor * sealed(fold.of(rest));
}

// They are symbols to the other methods, which would take f(0) for a number. Those cannot see a pole that has
// cancelled.
std::optional<Candidate> with_unknown_parameters(const Fold& q, const OpenFold& fold) {
  for (const Expr& factor : factors_of(mul(q.general().divisors))) {
    const auto divides_by_it = [&factor](const Expr& e) {
      return e.is(Kind::pow) && e[0] == base_and_exponent(factor).first && !e[1].known(kNonnegative);
    };
    if (contains(factor, fold.k) && !factor.known(kNonzero) && !any_part(fold.term, divides_by_it)) return std::nullopt;
  }
  const Judgement total = total_by_op(q, fold);
  q.rest_on(total.grounds);
  Candidate answer(total.value);
  answer.witnesses = {fold.term};
  return answer;
}

Exprs known_of(const Fold& q, const Exprs& stated, const Exprs& tacit) {
  return Scope{premises_of(q)}
      .assuming(q.general().grounds.hypotheses.with({Role::stated, Role::tacit}))
      .assuming(stated)
      .assuming(tacit)
      .assumptions;
}

}  // namespace

bool has_unknown_terms(const Fold& q) {
  if (q.over_unknowns) return *q.over_unknowns;
  const bool is_short = q.count() && q.count() <= kMostTermsWrittenOut;
  q.over_unknowns = !is_short && unless_refused([&q] {
    if (!has_opaque_part(q.general().range.term)) return false;
    return q.is_endless() || !(pole_in_reach(q) || prove(relation(">", q.lower, q.upper), q.scope.assumptions));
  });
  return *q.over_unknowns;
}

// The witness is the closed part of the term.
std::optional<Candidate> by_keeping_unknown_terms(const Fold& q) {
  if (!has_unknown_terms(q)) return std::nullopt;
  const OpenFold fold = asked_fold(q);
  const Expr none = fold.joined({});
  if (!is_over_unknowns(fold)) return with_unknown_parameters(q, fold);
  Candidate answer(sealed(fold));
  answer.witnesses = {none};
  if (q.is_endless()) {
    answer.remarks.note("Whether it converges depends on the unknown terms.");
    return answer;
  }
  const Needs needs = needs_of(q, none);
  answer.conditions = needs.stated;
  answer.tacit_conditions = needs.tacit;
  const Exprs known = known_of(q, needs.stated, needs.tacit);
  answer.value = open_total(fold, known);
  const auto [open, closed] = open_and_closed(fold);
  if (closed == none || !any_part(answer.value, is_fold)) return answer;
  const auto total = unless_refused([&, part = closed] { return std::optional(total_by_op(q, fold.of(part))); });
  if (!total || total->value.has_decimals() || total->grounds.status() == Status::unchecked) return answer;
  q.rest_on(total->grounds);
  answer.value = fold.joined({open_total(fold.of(open), known), total->value});
  answer.witnesses = {closed};
  return answer;
}

std::optional<Statement> is_total_of_unknown_terms(const Fold& q, const Candidate& answer) {
  if (!answer.has_value() || answer.witnesses.size() != 1) return std::nullopt;
  const OpenFold fold = asked_fold(q);
  const Expr& closed = answer.witnesses[0];
  Expr total = sealed(fold);
  if (closed != fold.joined({})) {
    if ((fold.is_endless() && closed != fold.term) || is_over_unknowns(fold.of(closed))) return std::nullopt;
    const Judgement part = total_by_op(q, fold.of(closed));
    q.rest_on(part.grounds);
    total = fold.joined({sealed(fold.of(fold.is_sum() ? fold.term - closed : fold.term / closed)), part.value});
  }
  const Expr same = equation(total, answer.value);
  if (total == answer.value) return Statement{Placeholders().hide(same), "its unknown terms stay as they are"};
  return Statement{in_free_terms(same, known_of(q, answer.conditions, answer.tacit_conditions)),
                   "by linearity and shifts of the index"};
}

Check test_unknown_terms(const Fold& q, const Candidate& answer) {
  if (!answer.has_value() || !is_scalar(answer.value)) return refuted();
  const Check check = test_on_stand_ins(sealed(asked_fold(q)), answer.value,
                                        q.scope.assuming(answer.conditions).assuming(answer.tacit_conditions));
  return check.passed() ? check : refuted();
}

}  // namespace reckon
