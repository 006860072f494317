#include "math/areas/claims/single_claim.h"

#include <algorithm>
#include "math/areas/claims/member_assumptions.h"
#include "math/areas/claims/proof.h"
#include "math/areas/claims/unknown_claims.h"
#include "math/areas/claims/verdicts.h"
#include "math/arith/attempt.h"
#include "math/kernel/identity.h"
#include "math/language/answering.h"
#include "math/methods/conditions.h"

namespace reckon {
namespace {

// The witnesses are equations that give each symbol a value: a counterexample, or for a claim that holds, values that
// meet its premises. Without those, premises that contradict each other would prove anything.
std::optional<Statement> is_right_verdict(const Assertion& q, const Candidate& verdict) {
  Substitution point;
  for (const Expr& each : verdict.witnesses) {
    if (!each.is_call("=") || !each[0].is(Kind::symbol) || each[1].has_symbols()) return std::nullopt;
    point[each[0]] = each[1];
  }
  if (verdict.value == boolean(false)) {
    return Statement{outright(is_counterexample(q, point)),
                     point.empty() ? "the two sides differ, in exact or ball arithmetic"
                                   : "the counterexample is confirmed in exact or ball arithmetic"};
  }
  const bool is_sure = q.given.status() == Status::proved;
  if (q.given.status() == Status::unchecked || verdict.value != (is_sure ? boolean(true) : likely()) ||
      verdict.proof.parts.empty())
    return std::nullopt;
  const Exprs premises = Scope{q.premises()}.assuming(verdict.conditions).assumptions;
  const Expr can_be_met = q.premises_are == "supposed" ? boolean(true) : outright(are_met_at(q, premises, point));
  return Statement{Expr::node(Kind::call, {q.condition(), can_be_met}, "and"),
                   describe(verdict.proof.parts[0], q.condition()) +
                       (is_sure ? "" : ", but it rests on a result that is only tested")};
}

std::optional<Proof> by_search(const Assertion& /*q*/, const Candidate& /*verdict*/, const Statement& statement) {
  return find_proof(statement.proposition, {});
}

// The symbols with the signs that the premises state, as `assume` would give them. Most methods look only at those.
Substitution with_stated_signs(const Exprs& premises) {
  Substitution signed_symbols;
  for (const Expr& x : symbols_of(list(premises))) {
    if (!x.known(kReal)) continue;
    const auto [low, high] = stated_bounds(premises, x);
    Facts facts =
        x.facts() | (low.known(kNonnegative) ? kNonnegative : 0) | (high.known(kNonpositive) ? kNonpositive : 0);
    const auto excludes_zero = [&x](const Expr& premise) {
      return is_relation(premise) && symbols_of(premise) == Exprs{x} &&
             holds_exactly(premise, {{x, 0}}, {}) == Truth::no;
    };
    if (std::ranges::any_of(premises, excludes_zero)) facts |= kNonzero;
    const bool has_both_signs = (facts & kNonnegative) == kNonnegative && (facts & kNonpositive) == kNonpositive;
    if (facts != x.facts() && !has_both_signs) signed_symbols[x] = Expr::symbol(x.name(), facts);
  }
  return signed_symbols;
}

// A sum's formula knows that its bound is a count, and the terms beside it are told so too.
Expr with_counts_alike(const Expr& claim, const Hypotheses& hypotheses) {
  const Exprs tacit = hypotheses.with({Role::tacit});
  Substitution counts;
  any_part(tacit.empty() ? 0 : claim, [&](const Expr& n) {
    if (n.is(Kind::symbol) && n.known(kInteger) &&
        std::ranges::count(tacit, equation(call("floor", {Expr::symbol(n.name())}), n)) > 0)
      counts[n] = Expr::symbol(n.name(), n.facts() | (counts.contains(n) ? counts.at(n).facts() : 0));
    return false;
  });
  return substitute(claim, counts);
}

Ruling rule_as_assumed(Call& call) {
  call.arguments[0].value = with_counts_alike(call.arguments[0].value.value(), call.given.hypotheses);
  Judgement judgement = answer(is_about_unknowns(call) ? unknown_claim_op() : single_claim_op(), call);
  Ruling ruling{judgement.value, std::move(judgement.grounds)};
  const auto own = ruling.grounds.warrants.find(kVerify);
  if (own->second.status() == Status::proved) {
    ruling.proofs = {own->second.method()};
    ruling.grounds.warrants.erase(own);
  }
  ruling.counterexample = std::exchange(ruling.grounds.remarks.counterexample, {});
  return ruling;
}

}  // namespace

const Op& single_claim_op() {
  static const Op op = declare<Assertion>({
      .name = kVerify,
      .examples = {{"verify(x^2 >= 0)", "true"}},
      .methods = {by_simple_counterexample, by_proof, by_counterexample, by_samples, by_giving_up},
      .statement = is_right_verdict,
      .certify = by_search,
      .test = test_verdict,
  });
  return op;
}

Call prepare_claim(const ClaimSite& site, const Expr& raw, PremisesAre premises) {
  const Expr word = Expr::text(premises == PremisesAre::supposed ? "supposed" : "met");
  return site.evaluator->prepare(single_claim_op(), Expr::raw(Kind::call, {raw, word}, std::string(kVerify)),
                                 site.frame);
}

Ruling rule_on_prepared(Call& call) {
  const MemberAssumptions members = assumed_of_members(call);
  if (members.conditions.empty()) return rule_as_assumed(call);
  Call of_each = call;
  if (!members.are_for_each) {
    if (Ruling ruling = rule_as_assumed(call); !ruling.fails()) return ruling;
  }
  const Expr given =
      list({of_each.arguments[0].value.value(), list(of_each.frame.scope.assuming(members.conditions).assumptions)});
  const Expr all = unless_refused([&] {
                     return std::optional(substitute(given, with_stated_signs(members.conditions)));
                   }).value_or(given);
  of_each.arguments[0].value = all[0];
  of_each.frame.scope.assumptions = all[1].args();
  Ruling ruling = rule_as_assumed(of_each);
  if (!members.are_for_each && !ruling.fails()) {
    return undecided(
        fmt::format("it fails if what is assumed of {} is for that term alone. Assume it of each term that is meant",
                    members.names[0].name()));
  }
  for (const Expr& name : ruling.fails() ? Exprs() : members.names)
    ruling.grounds.remarks.note(fmt::format("What is assumed of {} was taken to hold for each index.", name.name()));
  return ruling;
}

Ruling rule_on_value(const ClaimSite& site, const Judgement& claim, const Expr& written, const Exprs& premises,
                     PremisesAre are) {
  // They are assumed, since a claim that is not evaluated again says nothing outside its conditions.
  const Exprs stated = claim.grounds.hypotheses.with({Role::stated});
  const Expr given = list({claim.value, list(site.frame.scope.assuming(premises).assumptions), list(stated)});
  const Expr all =
      unless_refused([&] { return std::optional(substitute(given, with_stated_signs(premises))); }).value_or(given);
  ClaimSite inner = site;
  inner.frame.scope.assumptions = Scope{all[1].args()}.assuming(all[2].args()).assumptions;
  Call call = prepare_claim(inner, as_evaluated(all[0]), are);
  call.arguments[0].written = written;
  call.given.add(claim.grounds);
  call.given.hypotheses.erase_if([](const Hypothesis& h) { return h.role == Role::stated; });
  Ruling ruling = rule_on_prepared(call);
  for (size_t i = 0; i < stated.size() && !ruling.fails(); ++i) {
    if (within(kGlance, [&] { return prove(all[2][i], all[1].args()); })) continue;
    ruling.grounds.hypotheses.add(stated[i]);
    ruling.grounds.remarks.note(std::string(kWithinConditions));
  }
  return ruling;
}

}  // namespace reckon
