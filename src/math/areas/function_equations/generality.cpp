// A solution of an equation of order n is general if its n constants are independent: the derivatives of its state by
// them have rank n. For a linear equation that is the Wronskian or the Casoratian, and the formula then gives every
// solution. Linear conditions whose rank on such a formula is r leave n - r constants and no more. Of a nonlinear
// problem it is asked only that each condition has used up one constant at most.
#include "math/areas/function_equations/problem.h"

#include "math/areas/antiderivatives/degenerate.h"
#include "math/areas/higher_order/second_order.h"

#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/sampling.h"
#include "math/kernel/calculus.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

bool is_linear_in(const Exprs& formulas, const Exprs& constants) {
  return std::ranges::all_of(constants, [&](const Expr& one) {
    const Expr slopes = derivative(list(formulas), one);
    return std::ranges::none_of(constants, [&slopes](const Expr& other) { return contains(slopes, other); });
  });
}

Matrix jacobian_of(const Exprs& terms, const Exprs& constants) {
  Matrix slopes(terms.size(), constants.size());
  for (size_t i = 0; i < terms.size(); ++i) {
    for (size_t j = 0; j < constants.size(); ++j) slopes(i, j) = derivative(terms[i], constants[j]);
  }
  return slopes;
}

// The terms and the constants of as many pivots as the claim needs, each of which is surely not 0.
std::optional<Exprs> pivots_at(const RankClaim& claim, const Matrix& slopes, const Point& point) {
  std::vector<std::vector<Ball>> rows(slopes.rows());
  for (size_t i = 0; i < rows.size(); ++i) {
    for (const Expr& entry : slopes.row(i)) rows[i].push_back(enclose(entry, point));
  }
  Exprs terms;
  Exprs constants;
  for (size_t i = 0; i < rows.size() && std::ssize(terms) < claim.rank; ++i) {
    const auto pivot = std::ranges::find_if(rows[i], [](const Ball& b) { return b.finite() && !b.may_be_zero(); });
    if (pivot == rows[i].end()) continue;
    const auto column = static_cast<size_t>(pivot - rows[i].begin());
    terms.push_back(claim.terms[i]);
    constants.push_back(claim.constants[column]);
    for (size_t below = i + 1; below < rows.size(); ++below) {
      const Ball factor = rows[below][column] / *pivot;
      for (size_t j = 0; j < slopes.columns(); ++j) rows[below][j] = rows[below][j] - factor * rows[i][j];
    }
  }
  return std::ssize(terms) == claim.rank ? std::optional(Exprs{list(terms), list(constants)}) : std::nullopt;
}

// Where this vanishes, the terms of a general solution are not independent, and some solutions are missing.
Expr wronskian(const FunctionProblem& problem, const Exprs& general, const Scope& scope) {
  constexpr size_t kLargestWronskian = 4;  // Its terms grow as the factorial of its size.
  const Exprs constants = problem.constants_in(general);
  const bool has_parameters = symbols_except(list(general), problem.x).size() > constants.size();
  if (!has_parameters || std::ssize(constants) != problem.order() || constants.size() < 2) return 1;
  // At 0 the waves and exponentials of constant coefficients leave only their rates.
  if (general.size() > 1 || (!problem.stepwise && constants.size() > kLargestWronskian)) {
    const Expr at_zero = unless_refused([&] {
      return factored(
          determinant(jacobian_of(substitute(list(problem.state_of(general)), problem.x, 0).args(), constants)));
    });
    if (at_zero != 0) return at_zero;
  }
  if (constants.size() > kLargestWronskian) return 1;
  // The first terms of a sequence are taken from 0, where no power of a parameter comes in.
  Exprs state = problem.state_of(general);
  for (long k = 0; problem.stepwise && k < std::ssize(state); ++k) state[k] = substitute(general[0], problem.x, k);
  const Expr value = in_exponentials(in_sines_and_cosines(determinant(jacobian_of(state, constants))), kHyperbolic);
  return factored(has_call(value, "sin cos") ? simplified(value, scope) : value);
}

}  // namespace

std::optional<Generality> generality_of(const FunctionProblem& problem, const Exprs& solution,
                                        const Candidate& answer) {
  const Exprs& witnesses = answer.witnesses;
  const Exprs free = problem.constants_in(solution);
  const long order = problem.order();
  const long fixed = order - std::ssize(free);
  const bool is_linear = problem.is_linear();
  Generality generality;
  const auto is_wider = [&](const Exprs& other) { return problem.constants_in(other).size() > free.size(); };
  if (!is_linear && std::ranges::any_of(problem.solutions_in(answer.value), is_wider)) return generality;
  if (fixed < 0 || fixed > std::ssize(problem.conditions)) return std::nullopt;
  if (!free.empty()) generality.ranks.push_back({problem.state_of(solution), free, std::ssize(free)});
  if (!is_linear) return generality;
  if (!is_linear_in(solution, free)) return std::nullopt;
  if (fixed == 0) return generality;
  const Exprs constants = problem.constants_in(witnesses);
  if (witnesses.size() != solution.size() || std::ssize(constants) != order || !is_linear_in(witnesses, constants))
    return std::nullopt;
  generality.general = witnesses;
  const Exprs gaps = mapped(problem.conditions, [&](const Expr& c) { return problem.with_solution(c, witnesses); });
  // Conditions of full rank show by themselves that the constants are independent.
  if (fixed < order) generality.ranks.push_back({problem.state_of(witnesses), constants, order});
  generality.ranks.push_back({gaps, constants, fixed});
  return generality;
}

Exprs variables_of(const FunctionProblem& problem, const RankClaim& claim) {
  Exprs variables = claim.constants;
  variables.push_back(problem.x);
  return variables;
}

std::optional<Exprs> nonzero_minor(const FunctionProblem& problem, const RankClaim& claim, const Scope& scope) {
  constexpr long kBitsForEachRow = 128;  // Elimination loses some at each.
  constexpr size_t kSamples = 3;
  const Precision working(kBitsForEachRow * (claim.rank + 1));
  const Matrix slopes = jacobian_of(claim.terms, claim.constants);
  const Exprs variables = variables_of(problem, claim);
  // Simple values first, at which the kernel most easily sees that the minor is not 0.
  for (const Expr& value : Exprs{0, 1, 2, -1, rational(1, 3), rational(-7, 5)}) {
    if (!value.known(problem.x.facts())) continue;
    Substitution values;
    values[problem.x] = value;
    // They all differ, since a formula in x - C1 may be special where that is 0.
    for (const Expr& constant : claim.constants) values.emplace(constant, value - std::ssize(values));
    const auto there = unless_refused(
        [&] { return std::optional(slopes.map([&values](const Expr& e) { return substitute(e, values); })); });
    for (const Substitution& sample :
         there ? sample_values(symbols_of(there->to_expr()), kSamples, scope) : std::vector<Substitution>()) {
      std::optional<Exprs> minor = pivots_at(claim, *there, to_point(sample));
      if (!minor) continue;
      minor->push_back(substitute(list(variables), values));
      return minor;
    }
  }
  return std::nullopt;
}

Exprs generic_conditions(const FunctionProblem& problem, const Expr& answer, const Exprs& divisors,
                         const Scope& scope) {
  Exprs reciprocals = mapped(divisors, [](const Expr& divisor) { return 1 / divisor; });
  for (const Exprs& solution : problem.conditions.empty() ? problem.solutions_in(answer) : std::vector<Exprs>())
    reciprocals.push_back(unless_refused([&] { return 1 / wronskian(problem, solution, scope); }));
  reciprocals.push_back(with_hidden_divisors(answer, problem.x));
  // An equation such as a*y' = a*y says nothing where a is 0.
  for (const Expr& equation : problem.equations) {
    if (equation != 0) reciprocals.push_back(1 / equation);
  }
  Exprs variables = problem.constants;
  variables.push_back(problem.x);
  Exprs conditions =
      nonzero_conditions(list(reciprocals), with_hidden_divisors(list(problem.equations), problem.x), variables, scope);
  const std::vector<Exprs> solutions = problem.solutions_in(answer);
  if (!problem.stepwise && problem.order() > 1 && solutions.size() == 1 && has_call(answer, "hyper")) {
    const Expr basis = jacobian_of(solutions[0], problem.constants_in(solutions[0])).to_expr();
    const Exprs own = conditions_of_independence(basis, problem.x);
    // Those of the series and of their derivatives follow from these.
    if (!own.empty() && problem.conditions.empty())
      std::erase_if(conditions, [](const Expr& c) { return has_call(c, "sin") && contains(c, pi()); });
    std::ranges::copy(own, std::back_inserter(conditions));
  }
  const bool is_one_ode = !problem.stepwise && problem.equations.size() == 1;
  for (const Exprs& solution : is_one_ode ? solutions : std::vector<Exprs>()) {
    std::ranges::copy(
        conditions_against_degeneracy(solution[0], problem.single().f, problem.x, scope.assuming(conditions)),
        std::back_inserter(conditions));
  }
  return conditions;
}

}  // namespace reckon
