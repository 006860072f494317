#include "math/language/hypotheses.h"

#include <algorithm>
#include "base/text.h"
#include "math/arith/attempt.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon {

namespace {

[[noreturn]] void refuse_values(const Expr& condition, const Substitution& values) {
  std::vector<std::string> given;
  for (const auto& [name, value] : values) {
    if (contains(condition, name)) given.push_back(fmt::format("{} = {}", quote(name), quote(value)));
  }
  fail(Fault::unable, "{} is outside the general result, which needs {}. Put the value in first.", join(given, ", "),
       quote(condition));
}

}  // namespace

void Hypotheses::add(const Expr& condition, Role role) {
  if (condition.is_constant("true")) return;
  // A long sum has as many denominators as terms, so those are not searched for repeats.
  const auto is_same = [&](const Hypothesis& other) { return other.role == role && other.condition == condition; };
  if (role > Role::tacit || std::ranges::none_of(items_, is_same)) items_.push_back({condition, role});
}

void Hypotheses::add(const Hypotheses& others) {
  for (const auto& [condition, role] : others) add(condition, role);
}

Exprs Hypotheses::with(std::initializer_list<Role> roles) const {
  Exprs conditions;
  for (const auto& [condition, role] : items_) {
    if (std::ranges::count(roles, role) > 0) conditions.push_back(condition);
  }
  return conditions;
}

Exprs Hypotheses::denominators() const {
  Exprs all;
  for (const auto& [condition, role] : items_) {
    if (role == Role::defined && condition.is_call("!=")) all.push_back(condition[0]);
  }
  return all;
}

void Hypotheses::state_those_on(const Expr& symbol) {
  for (const auto& [condition, role] : std::exchange(items_, {}))
    add(condition, role == Role::tacit && contains(condition, symbol) ? Role::stated : role);
}

Hypotheses Hypotheses::at(const Substitution& values) const {
  Hypotheses before = *this;
  // That a symbol is a count goes without saying. That a formula is one does not.
  for (const auto& [name, value] : values) {
    if (value.has_symbols() && !value.is(Kind::symbol)) before.state_those_on(name);
  }
  Hypotheses after;
  for (const Hypothesis& each : before) {
    const auto instance = unless_refused([&] { return std::optional(substitute(each.condition, values)); });
    if (each.role <= Role::tacit && (!instance || decide(*instance) == false)) refuse_values(each.condition, values);
    if (instance && (each.role <= Role::tacit || instance->has_symbols())) after.add(*instance, each.role);
  }
  return after;
}

}  // namespace reckon
