// A region that misses one place of change is wrong, and not partial. So it is given only if all those places were
// found, or if the kernel proves it.
#include "math/areas/solving/solution_region.h"

#include <algorithm>
#include "math/areas/solving/families.h"
#include "math/areas/solving/inequality.h"
#include "math/areas/solving/needs.h"
#include "math/areas/solving/sought.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/evidence/zero.h"
#include "math/kernel/rule.h"
#include "math/kernel/solutions.h"
#include "math/kernel/theorem.h"
#include "math/methods/line_proof.h"
#include "math/term/print.h"

namespace reckon {
namespace {

bool is_proved_region(const Problem& problem, const Expr& region) {
  return within(kBrief, [&] {
    const std::optional<Statement> statement = is_region(problem, region);
    const auto proof = statement ? prove_region(statement->proposition, problem.unknowns[0]) : std::nullopt;
    return proof && prove(statement->proposition, {}, *proof);
  });
}

std::optional<Exprs> points_of(const Problem& problem, const Expr& region, bool has_equations) {
  const Expr& x = problem.unknowns[0];
  if (problem.is_over_integers()) {
    const std::optional<Exprs> members = few_whole_numbers_in(region, x, problem.scope);
    return members ? std::optional(mapped(*members, [&x](const Expr& k) { return equation(x, k); })) : std::nullopt;
  }
  if (!has_equations || region == boolean(true) || has_call(region, "< <= > >=")) return std::nullopt;
  return region.is_call("or") ? region.args() : region == boolean(false) ? Exprs() : Exprs{region};
}

void add_region_notes(Problem problem, Candidate& answer) {
  problem.real.insert(problem.unknowns[0]);
  const std::string_view kind = problem.is_over_integers() ? "whole" : "real";
  if (answer.value == boolean(true) || answer.value == boolean(false))
    return answer.remarks.note(
        fmt::format("It holds for {} {} value.", answer.value == boolean(true) ? "every" : "no", kind));
  if (problem.is_over_integers() && !answer.value.is_list())
    return answer.remarks.note("The solutions are the whole numbers in this set.");
  note_numbers_sought(problem, answer);
}

}  // namespace

Candidate solve_as_region(const Problem& problem) {
  if (problem.unknowns.size() != 1) fail(Fault::unable, "Inequalities alone are solved for one unknown at a time.");
  const Expr& x = problem.unknowns[0];
  Exprs conditions = problem.conditions;
  for (const Expr& e : problem.equations) {
    if (is_zero(e, problem.scope) != Truth::yes) conditions.push_back(equation(e, 0));
  }
  if (problem.asks_complex && problem.real.empty() && (!conditions.empty() || !problem.denominators.empty()))
    fail(Fault::unable, R"(A condition is solved over the real numbers only. Use domain="real".)");
  const Region region = solve_condition(call("and", conditions), x, problem.scope, problem.denominators);
  if (!region.complete && !is_proved_region(problem, region.condition))
    fail(Fault::unable, "Not all places where this changes were found. Bound {}, or use nsolve.", quote(x));
  const std::optional<Exprs> points =
      points_of(problem, region.condition, conditions.size() > problem.conditions.size());
  Candidate answer(points ? list(*points) : region.condition);
  answer.complete = true;
  const Exprs quotients = mapped(region.divisors, [](const Expr& e) { return 1 / e; });
  answer.conditions = fewest_conditions(
      nonzero_conditions(list(quotients), call("and", conditions), {x}, problem.scope), problem.scope);
  add_region_notes(problem, answer);
  return answer;
}

// A region is of real numbers, and an unknown that nothing keeps real may have other values.
std::optional<Statement> is_region(const Problem& problem, const Expr& region) {
  const Exprs constraints = problem.constraints();
  const bool is_real =
      !problem.real.empty() || std::ranges::any_of(constraints, [](const Expr& c) { return c.is_among("< <= > >="); });
  if (!is_real || problem.unknowns.size() != 1 || symbols_of(list(constraints)) != problem.unknowns)
    return std::nullopt;
  return Statement{describes(region, constraints),
                   "the two conditions agree at each place where either can change, and between those"};
}

std::optional<Proof> prove_region(const Expr& statement, const Expr& x) {
  const Reduction goals = std::ranges::find(all_rules(), statement.name(), &Rule::name)->reduce({statement, {}}, {});
  if (!goals) return std::nullopt;
  Proof proof;
  for (const Goal& goal : *goals) {
    const std::optional<Proof> part = proof_on_line(goal.statement, goal.hypotheses, x);
    if (!part) return std::nullopt;
    proof.parts.push_back(*part);
  }
  return proof;
}

}  // namespace reckon
