// The second route for a series solution. It is put into the equations very near its point, on both sides. What is left
// must be less than what its O terms would add if they were slightly larger, and a wrong term would leave far more.
#include "math/areas/function_equations/series_solutions.h"

#include "math/evidence/sampling.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr long kBitsOfDistance = 512;  // A coefficient or a logarithm counts for nothing beside a power of it.
constexpr long kPartOfPower = 8;       // The O terms grow by such a root of the distance, which no exponent matches.

Exprs with_remainders_times(const Exprs& solution, const Expr& factor) {
  long place = 0;  // Different functions get different multiples, which cannot cancel.
  return mapped(solution, [&](const Expr& formula) {
    const Expr own = factor * sqrt(++place);
    return rewrite_up(formula, [&own](const Expr& e) { return e.is_call("O") ? own * e[0] : e; });
  });
}

// Each is something that must be small, and its bound. Each constant of a linear problem has a series of its own.
std::vector<std::pair<Expr, Expr>> bounded_residues(const FunctionProblem& problem, const Exprs& solution,
                                                    const Expr& point) {
  const Exprs cut = with_remainders_times(solution, 0);
  const Exprs widened = with_remainders_times(solution, pow(problem.x - point, rational(-1, kPartOfPower)));
  const Exprs constants = problem.is_linear() ? problem.constants_in(solution) : Exprs();
  Substitution zeros;
  for (const Expr& constant : constants) zeros[constant] = 0;
  std::vector<std::pair<Expr, Expr>> bounded;
  for (const Expr& equation : problem.equations) {
    const Expr residue = problem.with_solution(equation, cut);
    const Expr bound = problem.with_solution(equation, widened) - residue;
    for (const Expr& constant : constants) {
      const Expr own = derivative(bound, constant);
      bounded.emplace_back(derivative(residue, constant), problem.functions.size() > 1 ? bound : own);
    }
    const Expr own = substitute(bound, zeros);
    bounded.emplace_back(substitute(residue, zeros), own == 0 ? bound : own);
  }
  for (const Expr& condition : problem.conditions) {
    Substitution nearby;
    for (const Expr& use : problem.uses_in(condition)) nearby[use] = rebuild(use, {problem.x});
    bounded.emplace_back(problem.with_solution(substitute(condition, nearby), cut),
                         pow(problem.x - point, rational(1, kPartOfPower)));
  }
  return bounded;
}

}  // namespace

Check test_series_solution(const SeriesOfSolution& q, const Candidate& answer) {
  constexpr size_t kSamples = 2;
  const FunctionProblem problem = q.problem();
  const std::vector<Exprs> solutions = problem.solutions_in(canonical(answer.value));
  if (!answer.has_value() || solutions.size() != 1) return refuted();
  const Scope scope = q.scope.assuming(answer.conditions);
  const Expr point = q.centre();
  const Exprs cut = with_remainders_times(solutions[0], 0);
  const Exprs constants = problem.constants_in(cut);
  if (problem.conditions.empty() && !nonzero_minor(problem, {problem.state_of(cut), constants, problem.order()}, scope))
    return refuted();
  const auto bounded = bounded_residues(problem, solutions[0], point);
  const Exprs symbols = symbols_except(list({answer.value, q.equations, point}), problem.x);
  const Precision working(kBitsOfDistance * 2 * (q.checked_order() + problem.order() + kPartOfPower));
  const Check check = for_samples(symbols, kSamples, scope, [&](const Substitution& sample) {
    const Point values = to_point(sample);
    for (const int side : {1, -1}) {
      if (problem.x.known(side > 0 ? kNonpositive : kNonnegative) && point == 0) continue;
      const Point near =
          with(values, problem.x, enclose(point, values) + Ball(side) * Ball::power_of_two(-kBitsOfDistance));
      for (const auto& [residue, bound] : bounded) {
        const Ball left = enclose(residue, near);
        const Ball allowed = enclose(bound, near);
        if (!left.finite() || !allowed.finite()) return unchecked("it has no value at the sample");
        if (!left.may_be_zero() && (allowed.may_be_zero() || left.log_size() > allowed.log_size())) return refuted();
      }
    }
    return tested("substituted back, it leaves no more than its O terms allow next to the point");
  });
  return check.passed() ? check : refuted();
}

}  // namespace reckon
