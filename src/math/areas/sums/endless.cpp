// Each term must have a value. Then a closed form is derived, or that there is no finite total, or the total is
// enclosed.
#include "math/areas/sums/endless.h"

#include "math/areas/sums/closed_series.h"
#include "math/areas/sums/endless_range.h"
#include "math/areas/sums/residue_tails.h"
#include "math/areas/sums/two_sided_series.h"
#include "math/arith/attempt.h"
#include "math/arith/decimal.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/recognize.h"
#include "math/evidence/zero.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Candidate endless_answer(const Expr& value, const Exprs& conditions, const EndlessRange& range) {
  Candidate answer(value);
  answer.conditions = range.stated;
  answer.conditions.insert(answer.conditions.end(), conditions.begin(), conditions.end());
  answer.tacit_conditions = range.tacit;
  answer.witnesses = {derived_total()};
  return answer;
}

// A decimal says more of a constant than such a form does.
bool is_obscure_total(const Expr& value, const EndlessRange& range) {
  constexpr size_t kHeaviestReadable = 120;
  const auto has_complex_argument = [](const Expr& e) {
    return e.is(Kind::call) && !e.is_among("zeta polylog re im") && contains(e, imaginary_unit());
  };
  return !value.has_symbols() &&
         (value.weight() > kHeaviestReadable || has_call(value, "hyper") ||
          (!contains(range.all_terms(), imaginary_unit()) && any_part(value, has_complex_argument)));
}

// The halves of an odd term cancel, if they converge.
std::optional<Expr> total_of_odd_term(const Fold& q, const EndlessRange& range) {
  const Range& asked = q.general().range;
  if (!q.is_sum() || !q.is_endless_both_ways() || asked.term + substitute(asked.term, asked.k, -asked.k) != 0)
    return std::nullopt;
  const std::vector<TailCase> cases = tail_cases_of_series(range.tails[0], range.k, q.scope);
  return !cases.empty() && cases[0].conditions.empty() && converges(cases[0].tail) ? std::optional(Expr(0))
                                                                                   : std::nullopt;
}

// That the parameters miss the poles of the terms goes without saying only if the formula has those poles too.
void state_hidden_poles(const Expr& value, const EndlessRange& range, Premises& premises) {
  if (has_call(value, kCircular | kHyperbolic | Heads("gamma factorial digamma polygamma zeta hyper"))) return;
  Exprs plain;
  Exprs fractional;
  for (const Expr& choice : range.tacit) {
    for (const Expr& c : choice.is_call("or") ? choice.args() : Exprs())
      (c.is_call("!=") ? fractional : plain).push_back(c);
  }
  const bool is_open = std::ranges::none_of(plain, [&premises](const Expr& c) { return premises.exclude(c); });
  for (const Expr& condition : is_open ? plain : fractional) premises.need(condition);
}

Expr closed_total(const Fold& q, const EndlessRange& range, Premises& premises) {
  if (!q.is_sum()) {
    return mul(range.head) * mul(mapped(range.tails, [&](const Expr& factor) {
             return closed_endless_product(factor, range.k, premises);
           }));
  }
  if (q.is_endless_both_ways()) {
    const Range& asked = q.general().range;
    if (const auto total = unless_refused([&] { return std::optional(sum_by_bessel_addition(asked.term, asked.k)); }))
      return *total;
  }
  return add(range.head) + closed_tails(range.tails, range.k, premises);
}

std::optional<Candidate> derived_form(const Fold& q, const EndlessRange& range) {
  if (const std::optional<Expr> zero = total_of_odd_term(q, range)) return endless_answer(*zero, {}, range);
  if (range.all_terms().has_decimals()) return std::nullopt;
  const std::optional<Expr> found = attempt(kThorough, [&]() -> std::optional<Expr> {
    Premises premises(q.scope);
    for (const Expr& condition : range.stated) premises.need(condition);
    const bool is_real =
        std::ranges::all_of(range.tails, [](const Expr& e) { return e.known(kReal); }) && add(range.head).known(kReal);
    const Expr value = readable_total(closed_total(q, range, premises), is_real);
    state_hidden_poles(value, range, premises);
    premises.need_value(value, range.all_terms());
    return list({value, list(premises.fewest_needed(q.scope))});
  });
  if (!found) return std::nullopt;
  Candidate answer = endless_answer((*found)[0], {}, range);
  answer.conditions = (*found)[1].args();
  // The premises take a count for whole, and so pass over the condition that it is.
  for (const Expr& condition : range.stated) {
    if (has_call(condition, "floor") && std::ranges::count(answer.conditions, condition) == 0)
      answer.conditions.push_back(condition);
  }
  return answer;
}

std::optional<Candidate> by_gap_or_form(const Fold& q) {
  const EndlessRange range = laid_out(q);
  if (range.gap)
    return Candidate::no_value(fmt::format("The term has no value at {}, which the range reaches.", quote(*range.gap)));
  std::optional<Candidate> answer = derived_form(q, range);
  return answer && is_obscure_total(answer->value, range) ? std::nullopt : answer;
}

std::optional<Candidate> by_divergent_tail(const Fold& q) {
  const EndlessRange range = laid_out(q);
  const std::optional<Case> total = divergent_total(range, q.scope.assuming(range.stated));
  if (!total) return std::nullopt;
  if (total->outcome != no_limit()) {
    const Scope scope = q.scope.assuming(range.stated);
    if (!total->conditions.empty() && without_empty({*total}, scope).empty()) return std::nullopt;
    Premises premises(scope.assuming(total->conditions));
    state_hidden_poles(total->outcome, range, premises);
    Candidate answer = endless_answer(total->outcome, total->conditions, range);
    answer.conditions.insert(answer.conditions.end(), premises.needed().begin(), premises.needed().end());
    return answer;
  }
  if (!total->conditions.empty()) return std::nullopt;
  return Candidate::no_value(
      q.is_endless_both_ways()
          ? "It has no value: its two halves do not settle. For a principal value, take a limit over finite ranges."
          : "It has no value: the totals up to n have no limit, not even inf or -inf.");
}

// What can still be said of a sum that is declined.
std::string on_convergence(const EndlessRange& range, const Scope& scope) {
  if (!range.is_sum() || range.tails.size() != 1) return "";
  for (const TailCase& own : tail_cases_of_series(range.tails[0], range.k, scope)) {
    if (!converges(own.tail)) continue;
    return own.conditions.empty() ? " It converges."
                                  : fmt::format(" It converges if {}.", quote(call("and", own.conditions)));
  }
  return "";
}

std::optional<Candidate> by_enclosed_total(const Fold& q) {
  constexpr long kSpareDigits = 3;         // So that the last digit shown is rounded rightly.
  constexpr long kMatchingDigits = 30;     // For a conjecture.
  constexpr long kFewestTotalDigits = 13;  // A shorter decimal would be taken for more than it is.
  const EndlessRange range = laid_out(q);
  if (!range.parameters().empty())
    fail(Fault::unable, "No closed form was found.{} Give its parameters numbers, for a decimal.",
         on_convergence(range, q.scope));
  const long least = std::min(q.scope.digits, kFewestTotalDigits);
  const long asked = q.scope.digits + kSpareDigits;
  for (const long digits :
       {std::max(asked, kMatchingDigits), asked > kMatchingDigits ? kMatchingDigits : least + kSpareDigits}) {
    const Effort effort = asked > kMatchingDigits ? kExhaustive : kThorough;
    const std::optional<Ball> total = within(effort, [&] { return enclose_total(range, digits, q.scope); });
    if (!total || total->accuracy() < bits_for(least)) continue;
    const Precision working(2 * bits_for(digits));
    Candidate answer = endless_answer(to_decimal(*total, q.scope.digits), {}, range);
    answer.witnesses = {enclosed_total()};
    answer.remarks.note("No closed form was found, so this is a decimal.");
    answer.remarks.conjecture = within(kBrief, [&total] { return conjectured_form(*total); });
    return answer;
  }
  if (std::optional<Candidate> obscure = derived_form(q, range)) return obscure;
  fail(Fault::unable, "No closed form was found, nor a close bound on its tail.{} Try a finite range.",
       on_convergence(range, q.scope));
}

}  // namespace

std::vector<FoldMethod> endless_methods() { return {by_gap_or_form, by_divergent_tail, by_enclosed_total}; }

}  // namespace reckon
