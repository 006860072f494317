#include "math/kernel/theorem.h"

#include <algorithm>
#include <set>
#include "math/arith/attempt.h"
#include "math/kernel/integers.h"
#include "math/kernel/least_squares.h"
#include "math/kernel/optima.h"
#include "math/kernel/rule.h"
#include "math/kernel/special_rules.h"
#include "math/kernel/system_roots.h"
#include "math/kernel/unknowns.h"

namespace reckon {
namespace {

// The rules that need no certificate, for a statement of this form, the quickest first.
std::vector<std::string_view> rules_called_for(const Expr& statement) {
  if (is_predicate(statement)) return {"hypothesis", statement.name()};
  if (statement.is_call("is_prime")) return {"hypothesis", "strong tests", "Lucas-Lehmer", "primality proof"};
  if (statement.is_call("not")) return {"hypothesis", "small divisor", "strong tests", "primality proof"};
  if (has_known_remainder(statement)) return {"hypothesis", "remainder"};
  if (statement.is_call("and")) return {"and"};
  if (statement.is_call("or")) return {"hypothesis", "or"};
  if (statement.is_call("="))
    return {"members",           "hypothesis",      "identity",  "special functions",
            "special constants", "exact constants", "root bound"};
  if (is_relation(statement)) return {"hypothesis", "sign", "enclosure", "equal sides"};
  return {"hypothesis"};
}

class Checker {
 public:
  bool follows(const Goal& goal, const Proof& proof) {
    if (goal.statement.is_constant("true")) return true;
    if (!proof.rule.empty()) return follows_by(proof.rule, goal, proof);
    return std::ranges::any_of(rules_called_for(goal.statement),
                               [&](std::string_view name) { return follows_by(name, goal, proof); });
  }

  std::vector<std::string> trusted() const { return {trusted_.begin(), trusted_.end()}; }

 private:
  bool follows_by(std::string_view name, const Goal& goal, const Proof& proof) {
    const auto rule = std::ranges::find(all_rules(), name, &Rule::name);
    if (rule == all_rules().end()) throw bug_failure(fmt::format("the kernel has no rule '{}'", name));
    if (name.starts_with('?') && !goal.statement.is_named(name)) return false;
    const Reduction goals = unless_refused([&] { return rule->reduce(goal, proof.certificate); });
    if (!goals) return false;
    const Proof empty;
    for (size_t i = 0; i < goals->size(); ++i) {
      if (!follows((*goals)[i], i < proof.parts.size() ? proof.parts[i] : empty)) return false;
    }
    if (!rule->trusts.empty()) trusted_.insert(rule->trusts);
    return true;
  }

  std::set<std::string_view> trusted_;
};

}  // namespace

std::span<const Rule> all_rules() {
  static const std::vector<Rule> all = [] {
    std::vector<Rule> rules;
    for (const auto of_file : {
             logic_rules,       identity_rules,   decimal_rules,  sum_rules,           unknown_rules,
             calculus_rules,    inequality_rules, solution_rules, polynomial_rules,    graph_rules,
             system_root_rules, optimum_rules,    matrix_rules,   least_squares_rules, integer_rules,
             counting_rules,    arithmetic_rules, square_rules,   interval_rules,      special_rules,
         }) {
      std::ranges::copy(of_file(), std::back_inserter(rules));
    }
    return rules;
  }();
  return all;
}

std::optional<Theorem> prove(const Expr& statement, const Exprs& hypotheses, const Proof& proof) {
  Checker checker;
  if (!is_condition(statement) || !checker.follows({statement, hypotheses}, proof)) return std::nullopt;
  return Theorem(statement, hypotheses, checker.trusted());
}

}  // namespace reckon
