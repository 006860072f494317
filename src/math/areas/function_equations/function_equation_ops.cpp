// dsolve and rsolve. An answer is proved if it satisfies the equations and the conditions, and is no special case.
#include "math/areas/function_equations/ops.h"

#include "math/areas/function_equations/implicit.h"
#include "math/areas/function_equations/impulse_response.h"
#include "math/areas/function_equations/problem.h"
#include "math/areas/function_equations/recurrence.h"
#include "math/areas/function_equations/series_solutions.h"

#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/kernel/calculus.h"
#include "math/kernel/identity.h"
#include "math/kernel/sums.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

// A recurrence must fix each next term, from the first index on, whatever is assumed of the name of its variable.
Exprs claims_on_each_step(const FunctionProblem& problem, const Exprs& formulas) {
  const Expr k = fresh_symbol(kInteger);
  const FunctionEquation equation = problem.single();
  Exprs terms = formulas;
  terms.insert(terms.end(), {equation.f, 1 / derivative(equation.f, equation.y.back())});
  Exprs claims = {has_values_from(substitute(list(terms), problem.x, k).args(), k, problem.first_index())};
  for (const Expr& formula : formulas)
    claims.push_back(is_solved_by({substitute(problem.equations[0], problem.x, k)}, problem.rows_of({formula})));
  return claims;
}

template <typename Q>
std::optional<Statement> is_solution(const Q& q, const Candidate& answer) {
  const FunctionProblem problem = q.problem();
  const std::vector<Exprs> solutions = problem.solutions_in(answer.value);
  if (!answer.has_value() || solutions.empty() || (problem.stepwise && !problem.is_linear())) return std::nullopt;
  // The kernel knows no relation between a series and its derivatives, and would be slow to find that out.
  const auto is_series = [&problem](const Expr& e) { return e.is_call("hyper") && contains(e, problem.x); };
  if (!problem.stepwise && problem.order() > 1 && any_part(answer.value, is_series)) return std::nullopt;
  Exprs variables = problem.constants;
  variables.push_back(problem.x);
  Exprs claims = {divides_safely(with_hidden_divisors(answer.value, problem.x),
                                 with_hidden_divisors(list(problem.equations), problem.x), variables)};
  for (const Exprs& solution : solutions) {
    // One solution must reach from each condition to the next, and no rule says that it has no pole between them.
    if (!problem.stepwise && problem.places().size() > 1 && !critical_parts(list(solution), problem.x).empty())
      return std::nullopt;
    // Nor does a derivative see a jump.
    if (!problem.stepwise && problem.may_step(solution)) return std::nullopt;
    const std::optional<Generality> generality = generality_of(problem, solution, answer);
    if (!generality) return std::nullopt;
    claims.push_back(is_solved_by(problem.conditions, problem.rows_of(solution)));
    if (problem.stepwise) {
      Exprs formulas = generality->general;
      formulas.push_back(solution[0]);
      std::ranges::copy(claims_on_each_step(problem, formulas), std::back_inserter(claims));
    } else {
      claims.push_back(is_solved_by(problem.equations, problem.rows_of(solution)));
      if (!generality->general.empty())
        claims.push_back(is_solved_by(problem.equations, problem.rows_of(generality->general)));
    }
    for (const RankClaim& claim : generality->ranks)
      claims.push_back(has_jacobian_rank(claim.terms, claim.constants, claim.rank, variables_of(problem, claim)));
  }
  return Statement{call("and", claims), "substituted back, it satisfies the equation and the conditions exactly"};
}

template <typename Q>
std::optional<Proof> minors_for(const Q& q, const Candidate& answer, const Statement& statement) {
  const FunctionProblem problem = q.problem();
  Proof proof;
  for (const Expr& claim : statement.proposition.args()) {
    Exprs& certificate = proof.parts.emplace_back().certificate;
    if (!claim.is_named("?jacobian rank")) continue;
    const RankClaim rank{claim[0].args(), claim[1].args(), claim[2].integer().get_si()};
    certificate = nonzero_minor(problem, rank, q.scope.assuming(answer.conditions)).value_or(Exprs());
  }
  return proof;
}

template <typename Q>
Check test_solution(const Q& q, const Candidate& answer) {
  const FunctionProblem problem = q.problem();
  const bool is_explicit = !problem.solutions_in(answer.value).empty();
  return (is_explicit ? test_solutions : test_implicit_solution)(problem, answer, q.scope);
}

std::optional<Candidate> by_linear_methods(decltype(dsolve_by) solve, const DifferentialEquation& q) {
  const FunctionProblem problem = q.problem();
  std::optional<Candidate> answer = solve(std::bind_front(solve_linear_ode_from, problem.start()), q);
  if (!answer || !problem.start() || problem.order() < 2) return answer;
  // A change of variable can leave a cut or a corner at a place where the equation has none.
  const FunctionEquation equation = problem.single();
  const Exprs singular =
      critical_parts(list({equation.f, 1 / factored(derivative(equation.f, equation.y.back()))}), problem.x);
  const auto is_new = [&singular](const Expr& part) {
    return std::ranges::count(singular, part) + std::ranges::count(singular, -part) == 0;
  };
  if (std::ranges::any_of(critical_parts(list(parts_where(answer->value, has_branches)), problem.x), is_new))
    answer->remarks.note("It holds on the interval around the conditions where it is smooth.");
  return answer;
}

std::optional<Candidate> by_lowering(decltype(dsolve_by) solve, const DifferentialEquation& q) {
  const Solver solver = [problem = q.problem()](const FunctionEquation& equation, const Scope& scope) {
    const Substitution state = starting_state(problem, equation);
    Exprs start;
    for (size_t k = 0; state.size() == equation.y.size() && k < state.size(); ++k)
      start.push_back(state.at(k == 0 ? equation.x : equation.y[k - 1]));
    return solve_by_lowering(equation, start, scope);
  };
  return solve(solver, q);
}

// It comes first, so that a method with a more exact reason replaces this one.
std::optional<Candidate> with_other_ops_in_view(const DifferentialEquation& /*q*/) {
  fail(Fault::unable, "No closed form that meets the conditions was found. Try dsolve_series, ndsolve or 'assume'.");
}

std::optional<Candidate> by_giac_desolve(const DifferentialEquation& q) {
  if (q.problem().order() == 1 && !q.problem().is_linear()) return std::nullopt;  // Our own methods reach further.
  return dsolve_by([](const FunctionEquation& e, const Scope&) { return solve_ode_by_giac(e); }, q);
}

}  // namespace

std::vector<Op> function_equation_ops() {
  return {
      declare(with_impulses_as_forcing({
          .name = "dsolve",
          .doc = "An ordinary differential equation with any conditions, or a linear system. Free "
                 "constants are C1, C2, ... An implicit solution is F(x, y) = C1. A linear equation may be forced by "
                 "dirac.",
          .examples = {{"dsolve([y'' + y = 0, y(0) = 1, y'(0) = 0], y(x))", "y(x) = cos(x)"},
                       {"dsolve(y' = 2*y, y(x))", "y(x) = C1*exp(2*x)"},
                       {"dsolve([x' = y, y' = -x, x(0) = 0, y(0) = 1], [x(t), y(t)])",
                        "[x(t) = sin(t), y(t) = cos(t)]"}},
          .keywords = "ode ivp bvp oscillator beam differential ; equation initial boundary value problem solve damped "
                      "harmonic first second order separable deflection impulse response",
          .methods = {with_other_ops_in_view, dsolve_at_rest, std::bind_front(by_linear_methods, dsolve_by),
                      dsolve_first_order, std::bind_front(by_lowering, dsolve_by), by_giac_desolve,
                      std::bind_front(by_linear_methods, dsolve_for_positive_parameters),
                      std::bind_front(by_lowering, dsolve_for_positive_parameters),

                      dsolve_system},
          .statement = is_solution<DifferentialEquation>,
          .certify = minors_for<DifferentialEquation>,
          .test = test_solution<DifferentialEquation>,
      })),
      declare<SeriesOfSolution>({
          .name = "dsolve_series",
          .doc =
              "The series solution of a differential equation or a system, up to but not including the order. The "
              "point is that of the conditions, or 0. At a singular point, the order counts from each leading power.",
          .examples = {{"dsolve_series([y' = x + y^2, y(0) = 1], y(x), 0, 4)",
                        "y(x) = 1 + x + 3*x^2/2 + 4*x^3/3 + O(x^4)"},
                       {"dsolve_series([x*y'' + y' + x*y = 0, y(0) = 1], y(x))", "y(x) = 1 - x^2/4 + x^4/64 + O(x^6)"}},
          .keywords = "frobenius indicial ; ode power series solution regular singular point",
          .methods = {series_solution},
          .test = test_series_solution,
      }),
      declare<Recurrence>({
          .name = "rsolve",
          .doc = "A linear recurrence with any starting values. Its coefficients may depend on n. One in T(n/b) is "
                 "solved where n is a power of b.",
          .examples = {{"rsolve([a(n+1) = 2*a(n) + 1, a(0) = 0], a(n))", "a(n) = 2^n - 1"},
                       {"rsolve([T(n) = 2*T(n/2) + n, T(1) = 0], T(n))", "T(n) = n*log(n)/log(2)"}},
          .keywords = "recurrence conquer master mergesort ; difference equation relation sequence recursion closed "
                      "form solve divide theorem",
          .methods = {rsolve_by_steps_or_division},
          .statement = in_steps<is_solution<InSteps>>,
          .certify = in_steps<minors_for<InSteps>>,
          .test = in_steps<test_solution<InSteps>>,
      }),
  };
}

}  // namespace reckon
