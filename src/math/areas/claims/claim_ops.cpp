#include "base/scoped.h"
#include "base/text.h"
#include "math/areas/claims/ops.h"
#include "math/areas/claims/proof.h"
#include "math/areas/solving/inequality.h"
#include "math/arith/attempt.h"
#include "math/arith/decimal.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/language/instances.h"
#include "math/language/legacy.h"
#include "math/methods/conditions.h"
#include "math/methods/rounding.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Answer verdict(std::string_view word, Check check) { return checked(Expr::text(std::string(word)), std::move(check)); }

// A claim about results that were only tested is no surer than they are.
Answer disproved(const Args& a, const Substitution& point) {
  if (!a.basis.passed())
    return verdict("unknown", unchecked("it seems false, but rests on a result that is unchecked"));
  Answer answer = checked(
      boolean(false), {a.basis.status, point.empty() ? "the two sides differ, in exact or ball arithmetic"
                                                     : "the counterexample is confirmed in exact or ball arithmetic"});
  std::vector<std::string> parts;
  for (const auto& [symbol, value] : point) parts.push_back(to_text(equation(symbol, value)));
  const Expr& claim = a[0];
  if (parts.empty() && is_relation(claim) && is_scalar(claim[0]) && is_scalar(claim[1]) && !claim.has_infinity()) {
    parts.push_back("left - right = " +
                    quote(with_decimals(claim[0] - claim[1], 6, [](const Expr& e) { return !e.is_integer(); })));
  }
  answer.counterexample = parts.empty() ? quote(claim) : join(parts, ", ");
  return answer;
}

// An op inside the claim may have answered only under conditions. Outside them, it is asked again with numbers.
std::optional<Answer> disproved_outside_conditions(const Args& a) {
  Findings& findings = a.evaluator.findings;
  const Expr conditions = call("and", findings.conditions);
  int tried = 0;
  for (const Substitution& point : simple_points(symbols_of(list({conditions, a[0]})))) {
    if (!is_allowed(point, a.scope) || holds_exactly(conditions, point, a.scope) != Truth::no) continue;
    if (++tried > 6) break;
    const Findings before = std::exchange(findings, {});
    const Truth truth = unless_refused([&] {
                          return std::optional(truth_at(a.evaluator.evaluate_with(a.written[0], point), {},
                                                        a.evaluator.question, a.scope));
                        }).value_or(Truth::unknown);
    if (truth == Truth::no && findings.basis.passed() && findings.conditions.empty()) return disproved(a, point);
    findings = before;
  }
  findings.note("The verdict is for the values that meet the conditions.");
  return std::nullopt;
}

// That the symbols in the upper bounds of the claim's sums and products are counts.
Exprs counts_in(const Args& a) {
  const auto folds = [](const Expr& e) { return (e.is_named("sum") || e.is_named("product")) && e.size() == 4; };
  std::set<std::string> names;
  for (const Expr& fold : parts_where(a.written[0], folds)) {
    for (const Expr& n : symbols_of(fold[3])) names.insert(n.name());
  }
  const Exprs& tacit = a.evaluator.findings.tacit_conditions;
  Exprs counts;
  for (const Expr& n : symbols_of(list({a[0], list(a.evaluator.findings.conditions)}))) {
    // Where an outer op has bound the name, a free symbol of that name is another one.
    const bool is_whole = n.known(kInteger) || std::ranges::count(tacit, equation(call("floor", {n}), n)) > 0;
    if (names.contains(n.name()) && is_whole && !n.known(kNonpositive) && !n.known(kNonnegative))
      counts.push_back(relation(">=", n, 0));
  }
  return counts;
}

bool is_seen_to_hold(const Expr& conditions, const Scope& scope) {
  return std::ranges::any_of(simple_points(symbols_of(conditions)), [&conditions, &scope](const Substitution& point) {
    return holds_exactly(conditions, point, scope) == Truth::yes;
  });
}

Answer judge(const Args& a) {
  const Expr& claim = a[0];
  if (!is_condition(claim))
    fail(Fault::bad_input, "verify takes an equation, an inequality, or a divisibility such as mod(n^3 - n, 6) = 0.");
  const Exprs& conditions = a.evaluator.findings.conditions;
  if (!claim.has_symbols() && list(conditions).has_symbols() && !is_seen_to_hold(call("and", conditions), a.scope))
    return verdict("unknown", unchecked("no values were found that meet all of its conditions"));
  if (!claim.has_symbols() && truth_at(claim, {}, a.evaluator.question, a.scope) == Truth::no) return disproved(a, {});
  if (!conditions.empty()) {
    if (const auto answer = disproved_outside_conditions(a)) return *answer;
  }
  // A formula says nothing outside its conditions, so no counterexample is sought there.
  const Scope inner = a.scope.assuming(conditions).assuming(a.evaluator.findings.tacit_conditions);
  const Trial glance =
      claim.has_symbols() ? look_for_counterexample(claim, a.denominators, a.evaluator, true, inner) : Trial();
  if (glance.counterexample) return disproved(a, *glance.counterexample);
  if (const auto method =
          claim.has_decimals() && claim.is_call("=") ? std::nullopt : find_argument(claim, a.evaluator, inner)) {
    if (a.basis.is_exact == false) {
      return a.basis.passed() ? verdict("likely", tested(*method + ", but it rests on a result that is only tested"))
                              : verdict("unknown", unchecked("it rests on a result that is unchecked"));
    }
    Answer answer = checked(boolean(true), exactly(*method));
    for (const Expr& below : a.denominators) {
      if (const Expr condition = relation("!=", below, 0); (proved_facts(below, inner) & kNonzero) == 0)
        answer.conditions.push_back(condition);
    }
    return answer;
  }
  if (!claim.has_symbols()) {
    const bool close = is_relation(claim) && claim.name().back() == '=' && claim.name() != "!=" &&
                       is_scalar(claim[0]) && is_scalar(claim[1]) && test_equal(claim[0], claim[1], inner).passed();
    return close ? verdict("likely",
                           tested(claim.has_decimals() ? "the sides agree as far as their decimals go"
                                                       : "the sides agree to 300 digits, but no proof was found"))
                 : verdict("unknown", unchecked("it could not be evaluated"));
  }
  const Trial trial = look_for_counterexample(claim, a.denominators, a.evaluator, false, inner);
  if (trial.counterexample) return disproved(a, *trial.counterexample);
  if (claim.is_call("!="))
    return verdict("unknown", unchecked("no proof was found, and samples would miss single points of equality"));
  if (trial.held < 8 || !a.basis.passed())
    return verdict("unknown", unchecked("no proof was found, and too few points could be tested"));
  return verdict("likely", tested(fmt::format("it held at {} points, but no proof was found", trial.held)));
}

Answer verify(const Args& a) {
  const Exprs counts = counts_in(a);
  const Scope counting = a.scope.assuming(counts);
  Answer answer = judge({a.evaluator, counting, a.values, a.written, a.denominators, a.applied, a.basis});
  const auto narrows = [&a](const Expr& c) {
    return std::ranges::count(a.evaluator.findings.tacit_conditions, c) == 0;
  };
  if (answer.counterexample.empty()) std::ranges::copy_if(counts, std::back_inserter(answer.conditions), narrows);
  return answer;
}

}  // namespace

std::vector<Op> claim_ops() {
  return from_legacy(
      {{"verify",
        "claim:any",
        "Decides an equation, inequality or divisibility for all values that 'assume' allows: true (proved), false "
        "(with a "
        "counterexample), likely (tested only) or unknown.",
        {{"verify((a + b)^2 = a^2 + 2*a*b + b^2)", "true"},
         {"verify(sqrt(x^2) = x)", "false"},
         {"verify(x^2 + y^2 >= 2*x*y)", "true"}},
        {verify},
        nullptr,
        "prove check identity equal equivalent true conjecture"}});
}

}  // namespace reckon
