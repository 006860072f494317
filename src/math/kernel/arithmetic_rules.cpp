// Z3's word on real and whole numbers, and the steps that it lacks: lemmas, induction, finite ranges and gcds.
#include <algorithm>
#include "math/arith/z3.h"
#include "math/kernel/encoding.h"
#include "math/kernel/subgoals.h"

namespace reckon {
namespace {

constexpr long kLargestCombination = 100'000;  // Each number below it is tried as a divisor.

long choice_up_to(const Expr& e, long most) {
  const long choice = e.small_integer().value_or(-1);
  require_shape(choice >= 0 && choice <= most);
  return choice;
}

// The certificate is the Axioms, the Z3Procedure and its steps. None of them can make a wrong goal follow.
Reduction by_z3_refutation(const Goal& goal, const Exprs& certificate) {
  require_shape(certificate.size() == 3 && is_condition(goal.statement));
  const auto axioms = static_cast<Axioms>(choice_up_to(certificate[0], static_cast<long>(Axioms::tangents)));
  const auto procedure =
      static_cast<Z3Procedure>(choice_up_to(certificate[1], static_cast<long>(Z3Procedure::simplex)));
  const Effort effort{choice_up_to(certificate[2], kExhaustive.steps)};
  return closed_if(z3_can_meet(encode_refutation(goal, axioms).formula, procedure, effort) == Truth::no);
}

// The certificate is a relation, which is proved and may then be assumed.
Reduction by_proved_lemma(const Goal& goal, const Exprs& certificate) {
  require_shape(certificate.size() == 1 && is_relation(certificate[0]));
  Subgoals left(goal);
  for (const Expr& side : certificate[0].args()) left.need_value(side);
  left.need(certificate[0]);
  left.need(goal.statement, certificate);
  return left.goals;
}

// Leaves the goals that n is whole and at least `first`. Gives the hypotheses that do not speak of n.
Exprs counted_from(const Goal& goal, const Expr& n, const Expr& first, Subgoals& left) {
  require_shape(n.is(Kind::symbol) && n.known(kInteger) && first.is_integer() && is_plain_term(goal.statement));
  // An op that waits for numbers may bind a symbol of the same name.
  require_shape(!any_part(goal.statement, [](const Expr& e) { return e.is(Kind::call) && e.head() == Head(); }));
  left.need_value(n);
  left.need(relation(">=", n, first));
  Exprs others = goal.hypotheses;
  std::erase_if(others, [&n](const Expr& known) { return contains(known, n); });
  return others;
}

// The certificate is a whole symbol n, its first value, a new symbol k for n less that, and how many cases before it
// the step assumes. The relation has a value for each k, so that no case is passed over.
Reduction by_whole_induction(const Goal& goal, const Exprs& certificate) {
  require_shape(certificate.size() == 4 && is_relation(goal.statement));
  const auto [n, first, k] = std::tuple(certificate[0], certificate[1], certificate[2]);
  const long depth = certificate[3].small_integer().value_or(0);
  Subgoals left(goal);
  require_shape(left.is_new(k) && k.facts() == (kInteger | kNonnegative) && depth > 0);
  Exprs known = counted_from(goal, n, first, left);
  const Expr general = substitute(goal.statement, n, first + k);
  Subgoals values({list({general}), known});
  for (const Expr& side : general.args()) values.need_value(side);
  Goals goals = left.goals;
  goals.insert(goals.end(), values.goals.begin(), values.goals.end());
  for (long j = 0; j < depth; ++j) goals.push_back({substitute(general, k, j), known});
  for (long j = 0; j < depth; ++j) known.push_back(substitute(general, k, k + j));
  goals.push_back({substitute(general, k, k + depth), known});
  return goals;
}

// The certificate is a whole symbol and its first and last value. At each, the statement holds or a hypothesis fails.
Reduction by_each_whole_value(const Goal& goal, const Exprs& certificate) {
  require_shape(certificate.size() == 3 && certificate[2].is_integer());
  const Expr& n = certificate[0];
  Subgoals left(goal);
  const Exprs others = counted_from(goal, n, certificate[1], left);
  left.need(relation("<=", n, certificate[2]));
  Exprs parts = {goal.statement};
  for (const Expr& known : goal.hypotheses) {
    const bool binds = any_part(known, [](const Expr& e) { return e.is(Kind::call) && e.head() == Head(); });
    if (contains(known, n) && is_plain_term(known) && !binds && !has_call(known, "or"))
      parts.push_back(call("not", {known}));
  }
  for (Integer value = certificate[1].integer(); value <= certificate[2].integer(); ++value)
    left.goals.push_back({substitute(call("or", parts), n, value), others});
  return left.goals;
}

// If a whole combination of the numbers is `multiple`, their gcd is the greatest divisor of that which they share.
Expr greatest_shared_divisor(const Exprs& numbers, long multiple) {
  Exprs branches;
  for (long divisor = multiple; divisor > 1; --divisor) {
    if (multiple % divisor != 0) continue;
    const auto is_divisible = [divisor](const Expr& n) { return equation(call("mod", {n, divisor}), 0); };
    branches.insert(branches.end(), {call("and", mapped(numbers, is_divisible)), divisor});
  }
  branches.emplace_back(1);
  return branches.size() == 1 ? branches[0] : call("piecewise", branches);
}

// The certificate is a gcd in the statement, a factor of all its arguments, their quotients by that, a multiplier for
// each quotient, and the positive number that the products add up to.
Reduction by_bezout_identity(const Goal& goal, const Exprs& certificate) {
  // Any other op that waits for numbers may bind a symbol of the same name.
  const auto may_bind = [](const Expr& e) { return e.is(Kind::call) && e.head() == Head() && !e.is_named("gcd"); };
  require_shape(certificate.size() == 5 && certificate[0].is_named("gcd") && is_plain_term(goal.statement) &&
                !any_part(goal.statement, may_bind));
  const Exprs found = parts_where(goal.statement, [&](const Expr& e) { return e == certificate[0]; });
  const auto [factor, quotients, multipliers] = std::tuple(certificate[1], certificate[2], certificate[3]);
  const long multiple = certificate[4].small_integer().value_or(0);
  require_shape(!found.empty() && quotients.is_list() && multipliers.is_list() && quotients.size() == found[0].size() &&
                multipliers.size() == found[0].size() && multiple > 0 && multiple <= kLargestCombination);
  Subgoals left(goal);
  Exprs products;
  for (size_t i = 0; i < quotients.size(); ++i) {
    for (const Expr& whole : {found[0][i], factor, quotients[i], multipliers[i]}) {
      left.need_value(whole);
      require_shape(whole.known(kInteger));
    }
    left.need(equation(found[0][i], factor * quotients[i]));
    products.push_back(multipliers[i] * quotients[i]);
  }
  left.need(equation(add(products), multiple));
  left.need(substitute(goal.statement, found[0], abs(factor) * greatest_shared_divisor(quotients.args(), multiple)));
  return left.goals;
}

}  // namespace

std::vector<Rule> arithmetic_rules() {
  return {{"arithmetic", by_z3_refutation, "Z3"},
          {"lemma", by_proved_lemma},
          {"induction", by_whole_induction},
          {"each value", by_each_whole_value},
          {"Bezout", by_bezout_identity}};
}

}  // namespace reckon
