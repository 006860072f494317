// Rules that look only at the form of a statement.
#include "math/kernel/rule.h"

#include <algorithm>

#include "math/kernel/formulas.h"
#include "math/term/algebra.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

Reduction by_hypothesis(const Goal& goal, const Exprs& /*certificate*/) {
  // Two decimals that look the same need not be.
  return closed_if(!goal.statement.has_decimals() && std::ranges::count(goal.hypotheses, goal.statement) > 0);
}

Reduction by_each_part(const Goal& goal, const Exprs& /*certificate*/) {
  if (!goal.statement.is_call("and")) return std::nullopt;
  Goals parts;
  for (const Expr& part : goal.statement.args()) parts.push_back(goal.with(part));
  return parts;
}

// The certificate is the place of a part that holds; with none, it is the first.
Reduction by_one_part(const Goal& goal, const Exprs& certificate) {
  const long place = certificate.empty() ? 0 : certificate[0].small_integer().value_or(-1);
  if (!goal.statement.is_call("or") || place < 0 || place >= std::ssize(goal.statement.args())) return std::nullopt;
  return Goals{goal.with(goal.statement[place])};
}

// Lists are equal if their members are, and so are two conditions of one form.
Reduction by_members(const Goal& goal, const Exprs& /*certificate*/) {
  if (!goal.statement.is_call("=")) return std::nullopt;
  const Expr& left = goal.statement[0];
  const Expr& right = goal.statement[1];
  if (is_scalar(left) || left.kind() != right.kind() || left.name() != right.name() || left.size() != right.size())
    return std::nullopt;
  Goals members;
  for (size_t i = 0; i < left.size(); ++i) {
    if (left[i] != right[i] || left[i].has_decimals()) members.push_back(goal.with(equation(left[i], right[i])));
  }
  return members;
}

}  // namespace

std::vector<Rule> logic_rules() {
  std::vector<Rule> rules = {
      {"hypothesis", by_hypothesis}, {"and", by_each_part}, {"or", by_one_part}, {"members", by_members}};
  std::ranges::copy(formula_rules(), std::back_inserter(rules));
  return rules;
}

}  // namespace reckon
