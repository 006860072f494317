#include "math/areas/claims/claim.h"

#include <algorithm>
#include "math/kernel/boxes.h"
#include "math/kernel/identity.h"
#include "math/kernel/subgoals.h"
#include "math/kernel/theorem.h"
#include "math/methods/conditions.h"

namespace reckon {
namespace {

Expr instance_at(const Assertion& q, const Expr& e, const Substitution& point) {
  const Judgement instance = q.resolve(substitute(e, point));
  if (instance.value.has_symbols() || instance.grounds.status() == Status::unchecked)
    fail(Fault::unable, "The claim has no sure value at the point that was found.");
  q.rest_on(instance.grounds);
  return instance.value;
}

// Each function is asked for its own value, since a factor 0 beside it would hide that it has none.
void add_values(const Assertion& q, const Expr& e, const Substitution& point, Exprs& parts) {
  if (e.size() == 0) return;
  if (is_scalar(e) && !e.has_infinity() && (e.is(Kind::call) || e.is(Kind::pow))) {
    if (const Expr value = instance_at(q, e, point); !value.is_number()) parts.push_back(is_finite_value(value));
  }
  if (e.is_among("piecewise root_of")) return;
  for (const Expr& part : e.args()) add_values(q, part, point, parts);
}

// With each relation between scalars as one of their difference with 0.
Expr in_differences(const Expr& e) {
  if (e.is_among("and or")) return map_args(e, in_differences);
  return is_relation(e) && is_scalar(e[0]) && is_scalar(e[1]) ? relation(e.name(), e[0] - e[1], 0) : e;
}

// That the part vanishes somewhere within the radius of the point's one decimal.
Expr has_zero_near(const Expr& part, Substitution point) {
  const auto rounded = std::ranges::find_if(point, [](const auto& entry) { return entry.second.is(Kind::decimal); });
  if (rounded == point.end()) return boolean(false);
  const auto [x, value] = *rounded;
  point.erase(rounded);
  return changes_sign(substitute(part, point), x, Rational(value.value() - value.radius()),
                      Rational(value.value() + value.radius()));
}

// All else is shown for each number within the radius, and so for the zero.
Expr fails_at_zero(const Assertion& q, const Substitution& point) {
  const std::optional<Expr> part = vanishing_part(q, point);
  if (!part || q.given.status() == Status::unchecked) fail(Fault::unable, "No part of the claim is seen to vanish.");
  Exprs conditions = Scope{q.premises()}.assuming(off_poles(q.given.hypotheses)).assumptions;
  conditions.push_back(call("not", {substitute(in_differences(q.condition()), *part, 0)}));
  Exprs parts = {has_zero_near(*part, point), are_met_at(q, conditions, point)};
  for (const Expr& x : symbols_of(q.claim))
    std::ranges::copy(conditions_for(x.facts(), instance_at(q, x, point)), std::back_inserter(parts));
  for (const Expr& link : parts_where(q.condition(), [](const Expr& e) { return e.is_among("< <= > >="); }))
    std::ranges::copy(conditions_for(kReal, instance_at(q, link[0], point)), std::back_inserter(parts));
  add_values(q, q.condition(), point, parts);
  return call("and", parts);
}

}  // namespace

Expr by_scalars(const Expr& e) {
  if (e.is_among("and or")) return map_args(e, by_scalars);
  if (!e.is_among("= !=") || !e[0].is_list() || !e[1].is_list()) return e;
  if (e[0].size() != e[1].size()) return boolean(e.is_call("!="));
  Exprs members;
  for (size_t i = 0; i < e[0].size(); ++i) members.push_back(by_scalars(relation(e.name(), e[0][i], e[1][i])));
  return call(e.is_call("=") ? "and" : "or", members);
}

Exprs off_poles(const Hypotheses& hypotheses) {
  Exprs conditions = hypotheses.with({Role::defined});
  for (const Expr& edge : hypotheses.with({Role::real})) {
    if (edge.is_among("< > !=")) conditions.push_back(relation("!=", edge[0], edge[1]));
  }
  return conditions;
}

Expr Assertion::condition() const {
  if (!is_condition(claim))
    fail(Fault::bad_input, "verify takes an equation, an inequality, or a divisibility such as mod(n^3 - n, 6) = 0.");
  return by_scalars(claim);
}

Exprs Assertion::premises() const {
  return scope.assuming(given.hypotheses.with({Role::stated, Role::tacit})).assumptions;
}

Exprs Assertion::counts() const {
  const auto folds = [](const Expr& e) { return (e.is_named("sum") || e.is_named("product")) && e.size() == 4; };
  Exprs bounds;
  for (const Expr& fold : parts_where(argument("claim").written.value_or(0), folds)) bounds.push_back(fold[3]);
  const Exprs tacit = given.hypotheses.with({Role::tacit});
  Exprs conditions;
  for (const Expr& n : symbols_of(list({claim, list(given.hypotheses.with({Role::stated}))}))) {
    // Where an outer op has bound the name, a free symbol of that name is another one.
    const bool is_whole = n.known(kInteger) || std::ranges::count(tacit, equation(call("floor", {n}), n)) > 0;
    if (contains(list(bounds), n) && is_whole && !n.known(kNonpositive) && !n.known(kNonnegative))
      conditions.push_back(relation(">=", n, 0));
  }
  return conditions;
}

Expr are_met_at(const Assertion& q, const Exprs& conditions, const Substitution& point) {
  Exprs parts;
  for (const Expr& condition : conditions) {
    for (const Expr& x : symbols_of(condition))
      std::ranges::copy(conditions_for(x.facts(), instance_at(q, x, point)), std::back_inserter(parts));
    add_values(q, condition, point, parts);
    parts.push_back(instance_at(q, condition, point));
  }
  return call("and", parts);
}

bool is_outside_conditions(const Assertion& q, const Substitution& point) {
  return holds_exactly(call("and", q.given.hypotheses.with({Role::stated})), point, {}) == Truth::no;
}

std::optional<Expr> vanishing_part(const Assertion& q, const Substitution& point) {
  if (std::ranges::count_if(point, [](const auto& entry) { return entry.second.has_decimals(); }) != 1)
    return std::nullopt;
  const auto varies = [](const Expr& e) { return is_scalar(e) && e.has_symbols(); };
  for (const Expr& part : parts_where(in_differences(q.condition()), varies)) {
    if (prove(has_zero_near(part, point), {})) return part;
  }
  return std::nullopt;
}

Expr is_counterexample(const Assertion& q, const Substitution& point) {
  if (std::ranges::any_of(point, [](const auto& entry) { return entry.second.has_decimals(); }))
    return fails_at_zero(q, point);
  const bool is_outside = is_outside_conditions(q, point);
  const Judgement claim =
      is_outside ? q.judge(q.argument("claim").written.value_or(0), point) : Judgement{q.claim, q.given};
  const Hypotheses& needed = claim.grounds.hypotheses;
  if (claim.grounds.status() == Status::unchecked || !is_condition(claim.value))
    fail(Fault::unable, "The claim rests on a result that is unchecked.");
  if (is_outside) q.rest_on({.warrants = claim.grounds.warrants});
  Exprs conditions = q.scope.assuming(needed.with({Role::stated, Role::tacit})).assuming(off_poles(needed)).assumptions;
  conditions.push_back(call("not", {by_scalars(claim.value)}));
  // A symbol that has cancelled, or whose op was asked again, must have its facts too.
  for (const Expr& x : symbols_of(list({list(q.premises()), q.claim}))) conditions.push_back(equation(x, x));
  return are_met_at(q, conditions, point);
}

}  // namespace reckon
