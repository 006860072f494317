// The methods of dsolve and rsolve: a general solution is found, and its constants are fitted to the conditions.
#include "math/areas/function_equations/problem.h"

#include "math/areas/solving/equation.h"
#include "math/areas/solving/system.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/methods/elimination.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Expr readable(const Expr& formula, const Expr& x) {
  constexpr size_t kHeaviestExpanded = 400;  // Multiplied out, a longer one is no easier to read.
  Exprs terms;
  for (const auto& [part, coefficient] :
       collect_terms(formula.weight() < kHeaviestExpanded ? expand(formula) : formula, {x}))
    terms.push_back(tidy(coefficient) * part);
  return std::ranges::min({add(terms), tidy(formula)}, {}, &Expr::weight);
}

// log(u) is log(-u) + pi*i where u is negative, as it is next to a condition such as y(-1) = 0.
Expr with_real_logarithms(const Expr& formula, const FunctionProblem& problem) {
  if (!contains(formula, imaginary_unit())) return formula;
  return rewrite_up(formula, [&problem](const Expr& e) {
    const bool negative = e.is_call("log") && contains(e, problem.x) &&
                          substitute(e[0], problem.x, problem.first_index()).known(kNegative);
    return negative ? log(-e[0]) + pi() * imaginary_unit() : e;
  });
}

// None if a formula has no value with these constants. Of a periodic family of them, the member 0 is taken.
Exprs with_constants(const FunctionProblem& problem, const Exprs& general, const Substitution& fit) {
  return unless_refused([&] {
    return mapped(general, [&](const Expr& formula) {
      const Expr value = rewrite_up(substitute(formula, fit), [](const Expr& e) {
        return e.is(Kind::symbol) && e.name().starts_with("~n") ? 0 : e;
      });
      return fit.empty() ? value : readable(with_real_logarithms(value, problem), problem.x);
    });
  });
}

std::optional<Candidate> fitted(const FunctionProblem& problem, const std::vector<Exprs>& branches,
                                const Scope& scope) {
  std::vector<Exprs> found;
  Exprs divisors;
  for (const Exprs& general : branches) {
    const auto fits = unless_refused([&] {
      if (problem.conditions.empty()) return std::vector{Substitution()};
      const SystemSolutions system =
          solve_system(mapped(problem.conditions, [&](const Expr& c) { return problem.with_solution(c, general); }),
                       problem.constants_in(general), scope);
      std::ranges::copy(system.divisors, std::back_inserter(divisors));
      return system.solutions;
    });
    for (const Substitution& fit : fits) {
      Exprs solution = with_constants(problem, general, fit);
      if (!solution.empty() && std::ranges::count(found, solution) == 0) found.push_back(std::move(solution));
    }
  }
  // Some branches are spurious. A single one is left to the op's own check.
  if (found.size() > 1)
    std::erase_if(found, [&](const Exprs& solution) { return !check_solution(problem, solution, scope).passed(); });
  if (found.empty()) return std::nullopt;
  Candidate answer(problem.as_answer(found));
  answer.conditions = generic_conditions(problem, answer.value, divisors, scope);
  answer.witnesses = branches[0];
  // A branch such as sqrt(a^2 + x) starts from a for only some values of it.
  for (const Exprs& solution : found) {
    for (const Expr& condition : problem.conditions) {
      const Expr gap = problem.with_solution(condition, solution);
      if (!gap.has_symbols() || !fails_somewhere(gap, scope.assuming(answer.conditions))) continue;
      answer.remarks.note(
          fmt::format("{} meets the conditions only where {} = 0.", quote(problem.as_answer({solution})), quote(gap)));
    }
  }
  return answer;
}

std::vector<Exprs> one_each(const Exprs& formulas) {
  std::vector<Exprs> branches;
  for (const Expr& formula : formulas) branches.push_back({formula});
  return branches;
}

void add_cautions(Candidate& answer, const FunctionProblem& problem, const FunctionEquation& equation,
                  const Scope& scope) {
  const Expr& x = problem.x;
  for (const Expr& row : answer.value.is_list() ? answer.value.args() : Exprs{answer.value}) {
    const Expr residue = problem.with_solution(problem.equations[0], {row[1]});
    if (is_zero(residue, scope) == Truth::no) {
      answer.remarks.note(fmt::format("It solves the equation only where {} = 0.", quote(simplified(residue, scope))));
    } else if (problem.start()) {
      answer.remarks.note("It holds on the interval around the conditions where it is smooth.");
    }
    if (!problem.start() || equation.order() != 1) continue;
    const Expr slope = derivative(equation.f, equation.y[0]);
    const Substitution start = {{x, problem.first_index()},
                                {equation.y[0], substitute(row[1], x, problem.first_index())}};
    if (!unless_refused([&] { return std::optional(substitute(slope, start)); }))
      answer.remarks.note("The equation is not smooth at the start, so other solutions may begin there too.");
  }
  if (!problem.start()) answer.remarks.note("The equation is nonlinear, so it may have other, singular solutions.");
}

}  // namespace

std::optional<Candidate> dsolve_by(Solver solver, const DifferentialEquation& q) {
  const FunctionProblem problem = q.problem();
  if (problem.functions.size() > 1) return std::nullopt;
  const FunctionEquation equation = problem.single();
  Exprs branches = solver(equation, q.scope);
  const bool nonlinear = !as_linear(equation);
  // A constant solution is often missing from the general formula.
  if (nonlinear && equation.order() == 1 && problem.uses_in(list(problem.conditions)).size() == 1)
    branches.push_back(equation.constants[0]);
  std::optional<Candidate> answer = fitted(problem, one_each(branches), q.scope);
  if (answer && nonlinear) add_cautions(*answer, problem, equation, q.scope);
  return answer;
}

std::optional<Candidate> dsolve_system(const DifferentialEquation& q) {
  const FunctionProblem problem = q.problem();
  const size_t n = problem.functions.size();
  if (n == 1) return std::nullopt;
  if (n > problem.constants.size())
    fail(Fault::too_large, "A system may have {} functions at most.", problem.constants.size());
  Exprs unknowns = mapped(problem.functions, [&problem](const Expr& y) { return derivative(y, problem.x); });
  unknowns.insert(unknowns.end(), problem.functions.begin(), problem.functions.end());
  Matrix rows(n, 2 * n + 1);
  for (size_t i = 0; i < n; ++i) {
    for (const auto& [part, coefficient] :
         collect_terms(expand(problem.equations[i]), problem.uses_in(problem.equations[i]))) {
      const auto column = static_cast<size_t>(std::ranges::find(unknowns, part) - unknowns.begin());
      if (part != 1 && (column == 2 * n || contains(coefficient, problem.x)))
        fail(Fault::unable, "A system must be linear and of the first order, with constant coefficients.");
      rows(i, column) = coefficient;
    }
  }
  const Echelon echelon = row_reduce(rows, q.scope);
  if (echelon.pivots.size() != n || echelon.pivots.back() != n - 1)
    fail(Fault::unable, "The equations do not fix every derivative.");
  Matrix coupling(n, n);
  Exprs forcing;
  for (size_t i = 0; i < n * n; ++i) coupling(i / n, i % n) = -echelon.reduced(i / n, n + i % n);
  for (size_t i = 0; i < n; ++i) forcing.push_back(-echelon.reduced(i, 2 * n));
  const Exprs constants(problem.constants.begin(), problem.constants.begin() + static_cast<long>(n));
  return fitted(problem, {solve_linear_system(coupling.to_expr(), forcing, problem.x, constants, q.scope)}, q.scope);
}

std::optional<Candidate> rsolve(const Recurrence& q) {
  const FunctionProblem problem = q.problem();
  const FunctionEquation equation = problem.single();
  const Exprs general = unless_refused([&] { return solve_recurrence(equation, problem.first_index(), q.scope); });
  return fitted(problem, one_each(general), q.scope);
}

}  // namespace reckon
