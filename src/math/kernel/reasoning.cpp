// Rules that change what is known, or how the goal is written: cases, names, and equals for equals.
#include <algorithm>
#include "math/kernel/subgoals.h"

namespace reckon {
namespace {

// The certificate is a relation, which holds or does not; or an `or` among the hypotheses, one part of which holds.
Reduction by_splitting(const Goal& goal, const Exprs& certificate) {
  require_shape(certificate.size() == 1);
  const Expr& choice = certificate[0];
  if (is_relation(choice)) {
    Subgoals left(goal);
    for (const Expr& side : choice.args()) choice.is_among("= !=") ? left.need_value(side) : left.need_real(side);
    left.need(goal.statement, {choice});
    left.need(goal.statement, {call("not", {choice})});
    return left.goals;
  }
  const auto known = std::ranges::find(goal.hypotheses, choice);
  require_shape(choice.is_call("or") && known != goal.hypotheses.end());
  Goal without = goal;
  std::erase(without.hypotheses, choice);
  Subgoals left(without);
  for (const Expr& part : known->args()) left.need(goal.statement, conjuncts_of(part));
  return left.goals;
}

// The certificate is a new symbol and a term that has its facts. The goal may then assume that they are equal.
Reduction by_naming(const Goal& goal, const Exprs& certificate) {
  Subgoals left(goal);
  require_shape(certificate.size() == 2 && left.is_new(certificate[0]));
  left.need_value(certificate[1]);
  for (const Expr& condition : conditions_for(certificate[0].facts(), certificate[1])) left.need(condition);
  left.need(goal.statement, {equation(certificate[0], certificate[1])});
  return left.goals;
}

// The certificate is two equal terms. The second takes the place of the first, in the hypotheses too.
Reduction by_replacing(const Goal& goal, const Exprs& certificate) {
  require_shape(certificate.size() == 2 && is_plain_term(goal.statement));
  const Expr& part = certificate[0];
  const Expr& value = certificate[1];
  Subgoals left(goal);
  left.need_value(part);
  left.need_value(value);
  left.need(equation(part, value));
  Goal changed{substitute(goal.statement, part, value), conditions_for(part.facts(), value)};
  for (const Expr& known : left.goals.back().hypotheses) {
    const Expr instance = is_plain_term(known) ? substitute(known, part, value) : known;
    if (!instance.is_call("=") || instance[0] != instance[1]) changed.hypotheses.push_back(instance);
  }
  left.goals.push_back(changed);
  return left.goals;
}

// The certificate is a term. A power of sin, cos or tanh of a real number lies in [-1, 1], and no whole number lies
// between 0 and 1.
Reduction by_known_range(const Goal& goal, const Exprs& certificate) {
  require_shape(certificate.size() == 1);
  const Expr& u = certificate[0];
  Subgoals left(goal);
  left.need_value(u);
  const auto [base, exponent] = base_and_exponent(u);
  if (base.is_among("sin cos tanh") && base[0].known(kReal) && exponent.known(kInteger | kPositive)) {
    left.need(goal.statement, {relation(">=", u, -1), relation("<=", u, 1)});
  } else {
    require_shape(u.known(kInteger));
    left.need(goal.statement, {call("or", {relation("<=", u, 0), relation(">=", u, 1)})});
  }
  return left.goals;
}

}  // namespace

std::vector<Rule> reasoning_rules() {
  return {{"split", by_splitting}, {"name", by_naming}, {"replace", by_replacing}, {"known range", by_known_range}};
}

}  // namespace reckon
