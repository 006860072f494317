#include "math/areas/sums/provisos.h"

#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/kernel/theorem.h"
#include "math/methods/conditions.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

bool is_consequence(const Expr& condition, const Scope& scope) {
  if (const std::optional<bool> plain = decide(condition)) return *plain;
  if (!condition.has_symbols()) return holds_exactly(condition, {}, scope) == Truth::yes;
  if (condition.is_among("<= >=") && (condition[0] - condition[1]).known(kInteger)) {
    const Expr gap = condition.is_call(">=") ? condition[0] - condition[1] : condition[1] - condition[0];
    if (is_consequence(relation(">", gap + 1, 0), scope)) return true;
  }
  if (const auto [scale, size] = split_coefficient(condition.is_among("< >=") ? condition[0] : 0);
      size.is_call("abs") && size[0].known(kReal) && scale > 0) {
    const auto side_holds = [&, &scale = scale, &size = size](int sign) {
      return is_consequence(relation(condition.name(), sign * Expr(scale) * size[0], condition[1]), scope);
    };
    if (condition.is_call("<") ? side_holds(1) && side_holds(-1) : side_holds(1) || side_holds(-1)) return true;
  }
  const auto is_relevant = [symbols = symbols_of(condition)](const Expr& assumed) {
    return std::ranges::any_of(symbols, [&assumed](const Expr& s) { return contains(assumed, s); });
  };
  return std::ranges::count(scope.assumptions, condition) > 0 ||
         (std::ranges::any_of(scope.assumptions, is_relevant) &&
          within(kGlance, [&] { return prove(condition, scope.assumptions); }));
}

}  // namespace

void no_closed_series() { fail(Fault::unable, "No closed form was found."); }

bool Provisos::grants(const Expr& condition) const { return is_consequence(condition, scope_); }

bool Provisos::excludes(const Expr& condition) const { return grants(call("not", {condition})); }

void Provisos::need(const Expr& condition) {
  if (grants(condition)) return;
  if (!condition.has_symbols() || excludes(condition)) no_closed_series();
  needed_.push_back(condition);
  scope_.assumptions.push_back(condition);
}

void Provisos::assure_nonzero(const Expr& e) {
  if (e.has_symbols()) nonzero_.merge(denominator_factors(1 / e));
}

Exprs Provisos::for_value(const Expr& value, const Expr& term) const {
  Provisos all = *this;
  const std::set<Expr> asked = value.has_symbols() ? denominator_factors(term) : std::set<Expr>();
  for (const Expr& factor : denominator_factors(value)) {
    if (!factor.has_symbols() || factor.is_among("gamma factorial")) continue;
    if (!factor.known(kNonzero) && !asked.contains(factor) && !nonzero_.contains(factor)) all.need(nonzero(factor));
  }
  for (const Expr& condition : Exprs(all.needed_)) {
    Scope others = all.scope_;
    std::erase(others.assumptions, condition);
    if (!is_consequence(condition, others)) continue;
    all.scope_ = std::move(others);
    std::erase(all.needed_, condition);
  }
  return all.needed_;
}

}  // namespace reckon
