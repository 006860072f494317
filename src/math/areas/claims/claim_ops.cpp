#include "math/areas/claims/ops.h"

#include <algorithm>
#include "math/areas/claims/proof.h"
#include "math/areas/claims/verdicts.h"
#include "math/kernel/identity.h"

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
  return Statement{Expr::node(Kind::call, {q.condition(), outright(are_met_at(q, premises, point))}, "and"),
                   describe(verdict.proof.parts[0], q.condition()) +
                       (is_sure ? "" : ", but it rests on a result that is only tested")};
}

std::optional<Proof> by_search(const Assertion& /*q*/, const Candidate& /*verdict*/, const Statement& statement) {
  return find_proof(statement.proposition, {});
}

}  // namespace

std::vector<Op> claim_ops() {
  return {declare<Assertion>({
      .name = "verify",
      .doc =
          "Decides an equation, inequality or divisibility for all values that 'assume' allows: true (proved), false "
          "(with a counterexample), likely (tested only) or unknown.",
      .examples = {{"verify((a + b)^2 = a^2 + 2*a*b + b^2)", "true"},
                   {"verify(sqrt(x^2) = x)", "false"},
                   {"verify(x^2 + y^2 >= 2*x*y)", "true"}},
      .keywords = "prove check identity equal equivalent true conjecture",
      .methods = {by_simple_counterexample, by_proof, by_counterexample, by_samples, by_giving_up},
      .statement = is_right_verdict,
      .certify = by_search,
      .test = test_verdict,
      .decides_conditions = true,
  })};
}

}  // namespace reckon
