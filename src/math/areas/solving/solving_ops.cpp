#include "math/areas/solving/ops.h"

#include "math/areas/solving/deduction.h"
#include "math/areas/solving/nsolve_system.h"
#include "math/areas/solving/second_route.h"
#include "math/areas/solving/solution_region.h"
#include "math/areas/solving/solve.h"
#include "math/kernel/solutions.h"

namespace reckon {
namespace {

std::optional<Statement> is_solution_set(const Solve& q, const Candidate& answer) {
  const Problem& problem = q.problem();
  if (is_condition(answer.value)) return is_region(problem, answer.value);
  const auto read = answer.has_value() ? read_rows(problem, answer.value) : std::nullopt;
  const bool claims_all = answer.complete != false;
  if (!read || answer.value.has_decimals() || (read->rows.empty() && !claims_all)) return std::nullopt;
  Exprs constraints = problem.constraints();
  Substitution in_domain;
  for (const Expr& x : problem.unknowns) {
    const Facts facts = problem.whole.contains(x) ? kInteger : problem.real.contains(x) ? kReal : 0;
    in_domain[x] = Expr::symbol(x.name(), facts);
    if (facts != 0) constraints.push_back(facts == kInteger ? is_whole_number(x) : is_real_number(x));
  }
  const Expr each = are_solutions(read->rows, problem.unknowns, constraints);
  if (!claims_all) return Statement{substitute(each, in_domain), "each solution substituted back exactly"};
  return Statement{
      substitute(call("and", {each, forces(constraints, problem.unknowns, read->rows, read->counts)}), in_domain),
      read->rows.empty() ? "each case that follows from the equations is impossible"
                         : "each solution substituted back exactly, and the equations allow no others"};
}

std::optional<Statement> is_root(const NumericalSolve& q, const Candidate& answer) {
  if (q.is_system()) return is_common_root(q, answer);
  if (!answer.has_value()) return std::nullopt;
  Exprs conditions = q.conditions();
  if (answer.value.has_decimals()) {
    return Statement{has_zero_with_digits(q.gap(), q.var(), answer.value, conditions),
                     "interval arithmetic proves a root within these digits"};
  }
  conditions.push_back(equation(q.gap(), 0));
  return Statement{are_solutions({list({answer.value})}, q.unknowns, conditions), "substituted back exactly"};
}

}  // namespace

std::vector<Op> solving_ops() {
  return {
      declare<Solve>({
          .name = "solve",
          .doc = "Polynomials get all complex roots unless the domain is \"real\" or \"integer\"; other equations get "
                 "all real ones, with n1 for any whole number. Inequalities among the equations restrict them; alone "
                 "they give a condition.",
          .examples = {{"solve(x^2 - 5*x + 6 = 0, x)", "[x = 2, x = 3]"},
                       {"solve([x + y = 3, x - y = 1], [x, y])", "[[x = 2, y = 1]]"},
                       {"solve([sin(x) = 1/2, 0 <= x < pi], x)", "[x = pi/6, x = 5*pi/6]"},
                       {"solve(x^2 < 4, x)", "-2 < x and x < 2"},
                       {"solve(x^3 = 1, x, domain=\"real\")", "[x = 1]"}},
          .keywords = "equation roots zeros system inequality quadratic cubic diophantine simultaneous intercepts "
                      "rearrange isolate pell ; linear nonlinear formula trigonometric intersection congruence",
          .methods = {[](const Solve& q) { return within_inner_conditions(q, solve_by_trial(q)); },
                      [](const Solve& q) { return within_inner_conditions(q, solve_by_candidates(q)); }},
          .statement = is_solution_set,
          .certify = deduce_solutions,
          .test = test_solutions,
      }),
      declare<NumericalSolve>({
          .name = "nsolve",
          .doc = "One certified decimal root near a guess, which may be complex. For a system, give lists of "
                 "equations, unknowns and guesses.",
          .examples = {{"nsolve(cos(x) = x, x, 1)", "0.739085133215161"},
                       {"nsolve([x^2 + y^2 = 5, y = exp(x)], [x, y], [1, 2])",
                        "[x = 0.745759709985237, y = 2.10804232760226]"}},
          .keywords = "newton fsolve brentq bisection bisect fzero ; numerical approximate solve equation method "
                      "raphson finding nonlinear system",
          .methods = {solve_by_newton},
          .statement = is_root,
          .certify = enclose_root,
          .test = test_root,
      }),
  };
}

}  // namespace reckon
