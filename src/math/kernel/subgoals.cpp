#include "math/kernel/subgoals.h"

#include <algorithm>
#include "math/arith/enclose.h"
#include "math/term/domain.h"

namespace reckon {
namespace {

constexpr Heads kTotalOnReals = "sin cos sinh cosh tanh atan asinh erf erfc abs sign floor ceil cbrt min max";

// Its arguments are seen to be clear of its poles, wherever they have values.
bool has_value_by_facts(const Expr& e) {
  if (e.is_call("mod")) return e.size() == 2 && e[0].known(kReal) && e[1].known(kReal | kNonzero);
  if (e.is_call("polygamma")) return e[0].known(kInteger | kNonnegative) && e[1].known(kPositive);
  if (e.is_call("binomial")) return e[0].known(kInteger | kNonnegative) && e[1].known(kInteger);
  if (e.is_among("gamma digamma")) return e[0].known(kPositive);
  return e.is_among("factorial fibonacci harmonic") && e.size() == 1 && e[0].known(kInteger | kNonnegative);
}

}  // namespace

void require_shape(bool fits) {
  if (!fits) throw Failure(Fault::unable, "The rule does not apply.");
}

bool is_plain_term(const Expr& e) {
  return !e.has_raw() && !e.has_decimals() && !e.has_infinity() &&
         !any_part(e, [](const Expr& part) { return is_predicate(part) || part.is_among("diff O"); });
}

Exprs conditions_for(Facts facts, const Expr& value) {
  Exprs conditions;
  const auto lacks = [&](Facts wanted) { return (facts & wanted) == wanted && !value.known(wanted); };
  const bool strict = (facts & kNonzero) != 0;
  if (lacks(kNonnegative | (facts & kNonzero))) conditions.push_back(relation(strict ? ">" : ">=", value, 0));
  if (lacks(kNonpositive | (facts & kNonzero))) conditions.push_back(relation(strict ? "<" : "<=", value, 0));
  const bool is_ordered = !conditions.empty();
  if (!is_ordered && lacks(kNonzero)) conditions.push_back(relation("!=", value, 0));
  if (!is_ordered && lacks(kReal)) conditions.push_back(equation(call("im", {value}), 0));
  if (lacks(kInteger)) conditions.push_back(equation(call("floor", {value}), value));
  return conditions;
}

Subgoals::Subgoals(Goal goal) : goal_(std::move(goal)) {
  any_part(list({goal_.statement, list(goal_.hypotheses)}), [this](const Expr& part) {
    if (part.is(Kind::symbol)) facts_[part] |= part.facts();
    return false;
  });
  if (is_relation(goal_.statement) && is_plain_term(goal_.statement)) note_values(goal_.statement);
  for (const Expr& part : with_value_) {
    if (!part.is(Kind::pow) || !part[1].known(kNegative) || part[0].known(kNonzero)) continue;
    const Expr divisor = relation("!=", part[0], 0);
    if (std::ranges::count(goal_.hypotheses, divisor) == 0) goal_.hypotheses.push_back(divisor);
  }
  for (const Expr& known : goal_.hypotheses) {
    if (is_relation(known) && is_plain_term(known)) note_values(known);
  }
}

// A branch that is not taken need have no value.
void Subgoals::note_values(const Expr& e) {
  if (!with_value_.insert(e).second || e.is_among("piecewise root_of")) return;
  for (const Expr& part : e.args()) note_values(part);
}

void Subgoals::need(const Expr& statement, const Exprs& further) {
  goals.push_back({statement, goal_.scope().assuming(further).assumptions});
}

void Subgoals::need_value(const Expr& term) {
  require_shape(is_scalar(term) && is_plain_term(term) && !any_part(term, [this](const Expr& part) {
                  return part.is(Kind::symbol) && (is_new(part) || (part.facts() & ~facts_.at(part)) != 0);
                }));
  give_value(term);
}

void Subgoals::need_real(const Expr& term) {
  need_value(term);
  make_real(term);
}

void Subgoals::give_value(const Expr& e) {
  if (e.size() == 0 || !with_value_.insert(e).second || (!e.has_symbols() && enclose(e).finite())) return;
  require_shape(!e.is(Kind::call) || e.is_among(kTotalOnReals) || e.is_call("log") || has_value_by_facts(e));
  for (const Expr& part : e.args()) {
    give_value(part);
    if (e.is_among(kTotalOnReals)) make_real(part);
  }
  const bool is_singular_at_0 = e.is_call("log") || (e.is(Kind::pow) && !e[1].known(kNonnegative));
  if (is_singular_at_0 && !e[0].known(kNonzero)) need(relation("!=", e[0], 0));
}

void Subgoals::make_real(const Expr& e) {
  if (e.known(kReal)) return;
  require_shape(e.size() > 0 && (!e.is(Kind::call) || e.is_among(kTotalOnReals | "log asin acos atanh acosh")));
  for (const Expr& part : e.args()) make_real(part);
  if (e.is(Kind::pow) && !e[1].known(kInteger) && !e[0].known(kNonnegative)) need(relation(">=", e[0], 0));
  for (const Expr& condition : e.is(Kind::call) ? real_domain(e) : Exprs()) need(condition);
}

}  // namespace reckon
