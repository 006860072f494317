#include "math/areas/claims/verdicts.h"

#include <algorithm>
#include "base/text.h"
#include "math/areas/claims/blind_spots.h"
#include "math/areas/claims/counterexample.h"
#include "math/areas/claims/cuts.h"
#include "math/areas/claims/proof.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/evidence/sampling.h"
#include "math/kernel/identity.h"
#include "math/kernel/signs.h"
#include "math/methods/rounding.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kDigitsOfGap = 6;  // Enough to show its size and sign.

Exprs as_equations(const Substitution& point) {
  Exprs equations;
  for (const auto& [symbol, value] : point) equations.push_back(equation(symbol, value));
  return equations;
}

bool compares_finite_scalars(const Expr& e) {
  return is_relation(e) && is_scalar(e[0]) && is_scalar(e[1]) && !e.has_infinity();
}

std::string counterexample_text(const Expr& claim, const Exprs& values) {
  std::vector<std::string> parts;
  for (const Expr& each : values) parts.push_back(to_text(each));
  if (!parts.empty()) return join(parts, ", ");
  const auto gap = !compares_finite_scalars(claim) ? std::nullopt : unless_refused([&claim] {
    return std::optional(
        with_decimals(claim[0] - claim[1], kDigitsOfGap, [](const Expr& e) { return !e.is_integer(); }));
  });
  return gap ? "left - right = " + quote(*gap) : quote(claim);
}

std::optional<Candidate> disproved(const Assertion& q, const std::optional<Substitution>& point) {
  if (!point) return std::nullopt;
  Candidate verdict(boolean(false));
  verdict.witnesses = as_equations(*point);
  verdict.remarks.counterexample = counterexample_text(q.claim, verdict.witnesses);
  const std::optional<Expr> part = vanishing_part(q, *point);
  if (part)
    verdict.remarks.counterexample =
        counterexample_text(q.claim, verdict.witnesses) + ", where " + quote(equation(*part, 0));
  if (!part && is_outside_conditions(q, *point)) verdict.inherited.emplace();
  return verdict;
}

// A verdict that is not `false` speaks only of the values that meet the conditions.
Candidate within_conditions(const Assertion& q, Expr word) {
  Candidate verdict(std::move(word));
  const Exprs tacit = q.given.hypotheses.with({Role::tacit});
  std::ranges::copy_if(q.counts(), std::back_inserter(verdict.conditions),
                       [&tacit](const Expr& count) { return std::ranges::count(tacit, count) == 0; });
  if (!q.given.hypotheses.with({Role::stated}).empty()) verdict.remarks.note(std::string(kWithinConditions));
  return verdict;
}

// What samples can say of a claim that was neither proved nor refuted.
Check weigh_samples(const Assertion& q) {
  if (q.given.status() == Status::unchecked) return unchecked("it rests on a result that is unchecked");
  const Trial& trial = trial_of(q);
  if (trial.counterexample || trial.seemed_to_fail) return unchecked("it seems false, but that could not be confirmed");
  if (trial.fails_at_end)
    return unchecked("it seems false close to an end or a pole, but no point there could be confirmed");
  if (trial.held == 0 && !find_instance(q))
    return unchecked("no values were found that meet all of its conditions and give it a value");
  const Expr claim = q.condition();
  if (!claim.has_symbols()) {
    const bool allows_equality = compares_finite_scalars(claim) &&
                                 (claim.is_call("=") || (claim.is_among("<= >=") && enclose(claim[0]).may_be_real()));
    const Check same = allows_equality ? test_equal(claim[0], claim[1], q.scope) : refuted();
    if (!same.passed()) return same.refuted() ? unchecked("it could not be decided") : same;
    return tested(claim.has_decimals() ? "the sides agree as far as their decimals go"
                                       : "the sides agree to 30 digits or more, but no proof was found");
  }
  if (trial.held < kFewestForLikely) return unchecked("no proof was found, and too few points could be tested");
  const auto held_but = [&trial](std::string_view doubt) {
    return unchecked(fmt::format("no proof was found. It held at {} points, but {}", trial.held, doubt));
  };
  if (has_inequality(claim)) return held_but("an inequality can fail where no sample falls");
  if (trial.has_unseen_branch) return held_but("all of them lay on one side of a break");
  if (has_step_out_of_reach(claim)) return held_but("none of them lay just on a step");
  if (trial.has_unseen_end) return held_but("what it does far out, or close to an end, could not be derived");
  if (may_leave_part_unseen(claim, q.premises())) return held_but("they may cover only a part of what is assumed");
  if (is_arithmetical(claim)) return held_but("such claims about whole numbers often fail only far out");
  return tested(fmt::format("it held at {} points, but no proof was found", trial.held));
}

}  // namespace

std::optional<Candidate> by_simple_counterexample(const Assertion& q) { return disproved(q, glance_at(q)); }

std::optional<Candidate> by_proof(const Assertion& q) {
  if (q.given.status() == Status::unchecked) return std::nullopt;
  Candidate verdict = within_conditions(q, q.given.status() == Status::proved ? boolean(true) : likely());
  const Scope scope = q.scope.assuming(q.given.hypotheses.with({Role::stated, Role::tacit, Role::defined}))
                          .assuming(verdict.conditions);
  const std::optional<Proof> proof = find_proof(q.condition(), scope);
  if (proof && q.premises_are == "supposed") {
    verdict.proof = {"and", {}, {*proof}};
    return verdict;
  }
  const std::optional<Substitution> point = proof ? find_instance(q) : std::nullopt;
  if (!proof || !point) return std::nullopt;
  const Scope premises = Scope{q.premises()}.assuming(verdict.conditions);
  const std::optional<Proof> of_premises = find_proof(outright(are_met_at(q, premises.assumptions, *point)), {});
  if (!of_premises) return std::nullopt;
  verdict.witnesses = as_equations(*point);
  verdict.proof = {"and", {}, {*proof, *of_premises}};
  Exprs divisors;
  for (const Expr& below : q.denominators()) {
    if ((proved_facts(below, premises) & kNonzero) == 0) divisors.push_back(relation("!=", below, 0));
  }
  // The reply lists them, but they are no new premises: the claim has always needed them.
  Hypotheses& listed = verdict.inherited.emplace(q.given.hypotheses);
  for (const Expr& divisor : divisors) listed.add(divisor);
  return verdict;
}

std::optional<Candidate> by_counterexample(const Assertion& q) { return disproved(q, trial_of(q).counterexample); }

std::optional<Candidate> by_samples(const Assertion& q) { return within_conditions(q, likely()); }

std::optional<Candidate> by_giving_up(const Assertion& q) { return within_conditions(q, unknown()); }

Check test_verdict(const Assertion& q, const Candidate& verdict) {
  if (verdict.value != likely() && verdict.value != unknown()) return refuted();
  const Check samples = weigh_samples(q);
  return samples.passed() == (verdict.value == likely()) ? samples : refuted();
}

}  // namespace reckon
