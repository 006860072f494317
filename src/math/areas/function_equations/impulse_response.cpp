// An impulse fixes how a solution and its derivatives jump. Its response is 0 before it, and after it the solution of
// the homogeneous equations that starts from those jumps. What is left once the responses are taken away has no
// impulse. Each of these problems goes to dsolve, with its check.
#include "math/areas/function_equations/impulse_response.h"

#include "math/areas/integrals/impulses.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/kernel/sums.h"
#include "math/language/evaluator.h"
#include "math/methods/elimination.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// Its variable has no facts, which would remove the step at 0.
FunctionProblem forced_problem(const DifferentialEquation& q) {
  const Expr plain =
      substitute(list({q.equations, list(q.functions)}), q.functions[0][0], Expr::symbol(q.functions[0][0].name()));
  Substitution hidden;
  Substitution shown;
  for (const Expr& part : parts_where(plain[0], is_impulse)) shown[hidden[part] = fresh_symbol()] = part;
  if (std::ranges::any_of(hidden, [&plain](const auto& each) { return !contains(each.first, plain[1][0][0]); }))
    fail(Fault::unable, "Each dirac must hold the variable. Put a symbol in place of one that does not.");
  FunctionProblem problem(substitute(plain[0], hidden), plain[1].args(), false);
  const bool is_linear = problem.is_linear();
  problem.equations = substitute(list(problem.equations), shown).args();
  const auto is_forcing = [&problem](const ImpulsiveTerm& term) {
    return problem.uses_in(list({term.factor, term.argument})).empty();
  };
  const auto is_forced = [&](const Expr& e) { return std::ranges::all_of(Signal(e, problem.x).impulsive, is_forcing); };
  if (!is_linear || !std::ranges::all_of(problem.equations, is_forced) ||
      has_impulse(substitute(list(problem.conditions), shown)))
    fail(Fault::unable,
         "dirac may only force a linear equation. It cannot multiply the unknown, or be in a condition.");
  return problem;
}

Expr with_generalised_solution(const FunctionProblem& problem, const Expr& e, const Exprs& solution) {
  Substitution values;
  for (const Expr& use : problem.uses_in(e)) {
    const auto function = std::ranges::find(problem.functions, function_of(use), &Expr::name);
    Expr value = solution[function - problem.functions.begin()];
    for (long k = problem.index_of(use); k > 0; --k) value = generalised_derivative(value, problem.x);
    values[use] = value;
  }
  return substitute(e, values);
}

Exprs just_before(const FunctionProblem& problem, const Exprs& solution) {
  Expr formulas = list(solution);
  if (problem.places().size() == 1) formulas = beside_place(formulas, problem.x, expand(problem.places()[0]), -1);
  return formulas.args();
}

class ForcedEquations {
 public:
  explicit ForcedEquations(const DifferentialEquation& q) : q_(q), problem_(forced_problem(q)), x_(problem_.x) {
    const Exprs zeros(problem_.functions.size());
    for (const Expr& e : problem_.equations) {
      const Expr& regular = regular_.emplace_back(Signal(e, x_).regular);
      homogeneous_.push_back(expand(regular - problem_.with_solution(regular, zeros)));
    }
  }

  Candidate answer() {
    std::map<Expr, long> orders;  // The highest at each place.
    for (const Expr& e : problem_.equations) {
      for (const Impulse& each : impulses_in(e)) orders[each.place] = std::max(orders[each.place], each.order);
    }
    Exprs solution(problem_.functions.size());
    Exprs conditions = problem_.conditions;
    for (const auto& [place, order] : orders) {
      const auto [singular, after] = response_at(place, order);
      for (size_t i = 0; i < solution.size(); ++i)
        solution[i] = solution[i] + singular[i] + after[i] * call("heaviside", {x_ - place});
      Substitution shifts;
      for (const Expr& use : problem_.uses_in(list(conditions))) {
        if (comes_after(use[0], place)) shifts[use] = use + problem_.with_solution(use, after);
      }
      conditions = substitute(list(conditions), shifts).args();
    }
    const Exprs rest = solved(Scope{regular_}.assuming(conditions).assumptions);
    for (size_t i = 0; i < solution.size(); ++i) solution[i] = solution[i] + rest[i];
    answer_.value = problem_.as_answer({solution});
    return answer_;
  }

 private:
  std::vector<Impulse> impulses_in(const Expr& e) {
    return impulses_of({e, x_, -infinity(), infinity()}, q_.scope, answer_.conditions);
  }

  // With the variable counted from `origin`.
  Exprs solved(const Exprs& equations, const Expr& origin = 0) const {
    const Expr asked =
        Expr::raw(Kind::call, {as_evaluated(list(equations)), q_.argument("function").written.value_or(0)}, "dsolve");
    Judgement own = q_.judge(asked);
    const std::vector<Exprs> found = problem_.solutions_in(canonical(own.value));
    own.grounds.hypotheses = own.grounds.hypotheses.at({{x_, x_ - origin}});
    q_.rest_on(own.grounds);
    if (found.size() != 1) fail(Fault::unable, "The equation without its impulses has no single explicit solution.");
    return substitute(list(found[0]), x_, x_ - origin).args();
  }

  // Where that is open, an impulse is taken to follow the first place of the conditions, and to come before the others.
  bool comes_after(const Expr& point, const Expr& place) {
    const bool is_start = problem_.places().size() == 1;
    const std::optional<int> side = sign_of(point - place, q_.scope);
    if (side == 0 && !is_start)
      fail(Fault::unable, "A boundary condition at an impulse does not say on which side it holds.");
    if (side == 0) answer_.remarks.note("The conditions were taken to hold just before the impulse at the same place.");
    if (side) return side > 0;
    const bool is_first = point == problem_.start();
    const Expr needed = relation(!is_first ? "<" : is_start ? ">=" : ">", place, point);
    if (!is_assumed(needed, q_.scope)) answer_.conditions.push_back(needed);
    return !is_first;
  }

  // The impulses that the response itself holds, and its formula after them. Both come from a trial solution, with an
  // unknown for each impulse and each jump, whose impulses in the equations must cancel.
  std::pair<Exprs, Exprs> response_at(const Expr& place, long order) {
    Exprs unknowns;
    Exprs singular;
    Exprs trial;
    Exprs starts;
    for (const Expr& function : problem_.functions) {
      const long own = problem_.order_of(function);
      Expr impulses;
      Expr polynomial;
      for (long k = 0; k <= order - own; ++k)
        impulses = impulses + unknowns.emplace_back(fresh_symbol()) * impulse(x_ - place, k);
      for (long k = 0; k < own; ++k) {
        const Expr jump = unknowns.emplace_back(fresh_symbol());
        polynomial = polynomial + jump * pow(x_ - place, k) / call("factorial", {k});
        starts.push_back(substitute(derivative(function, x_, k), x_, 0) - jump);
      }
      singular.push_back(impulses);
      trial.push_back(impulses + polynomial * call("heaviside", {x_ - place}));
    }
    Exprs gaps;
    for (const Expr& e : problem_.equations) {
      for (const Impulse& each : impulses_in(with_generalised_solution(problem_, e, trial))) {
        if (each.place == place) gaps.push_back(each.weight);
      }
    }
    const Substitution values = fitted_jumps(gaps, unknowns);
    // It is solved in the time since the impulse, in which it reads best: sin(t - 1).
    Substitution later = {{x_, x_ + place}};
    for (const Expr& use : problem_.uses_in(list(homogeneous_))) later[use] = use;
    const Exprs after = solved(Scope{substitute(list(homogeneous_), later).args()}
                                   .assuming(substitute(list(starts), values).args())
                                   .assumptions,
                               place);
    return {substitute(list(singular), values).args(), after};
  }

  Substitution fitted_jumps(const Exprs& gaps, const Exprs& unknowns) {
    const size_t n = unknowns.size();
    Matrix rows(gaps.size(), n + 1);
    Substitution values;
    for (const Expr& unknown : unknowns) values[unknown] = 0;
    for (size_t i = 0; i < gaps.size(); ++i) {
      for (size_t j = 0; j < n; ++j) rows(i, j) = derivative(gaps[i], unknowns[j]);
      rows(i, n) = -substitute(gaps[i], values);
    }
    const Echelon echelon = row_reduce(rows, q_.scope);
    if (echelon.pivots.size() != n || echelon.pivots.back() != n - 1)
      fail(Fault::unable, "The equation is singular at an impulse, which so does not fix the jumps.");
    for (const Expr& divisor : denominator_factors(1 / mul(echelon.divisors))) {
      if (!divisor.known(kNonzero)) answer_.conditions.push_back(nonzero(divisor));
    }
    for (size_t j = 0; j < n; ++j) values[unknowns[j]] = echelon.reduced(j, n);
    return values;
  }

  const DifferentialEquation& q_;
  FunctionProblem problem_;
  Expr x_;
  Exprs regular_;
  Exprs homogeneous_;
  Candidate answer_{0};
};

Check test_forced_solution(const DifferentialEquation& q, const Candidate& answer) {
  const FunctionProblem problem = forced_problem(q);
  const std::vector<Exprs> solutions = problem.solutions_in(substitute(answer.value, problem.x, problem.x));
  if (!answer.has_value() || solutions.size() != 1) return refuted();
  const Exprs& solution = solutions[0];
  if (std::ssize(problem.constants_in(solution)) + std::ssize(problem.conditions) < problem.order()) return refuted();
  const Scope scope = q.scope.assuming(answer.conditions);
  for (const Expr& e : problem.equations) {
    if (Check check = check_vanishing(with_generalised_solution(problem, e, solution), problem.x, scope);
        !check.passed())
      return check;
  }
  for (const Expr& condition : problem.conditions) {
    if (Check check = check_same(problem.with_solution(condition, just_before(problem, solution)), 0,
                                 "it meets the conditions", scope);
        !check.passed())
      return check;
  }
  return tested("substituted back, it satisfies the equation and the conditions, and its jumps give the impulses");
}

}  // namespace

Declaration<DifferentialEquation> with_impulses_as_forcing(Declaration<DifferentialEquation> op) {
  using Q = DifferentialEquation;
  for (auto& method : op.methods)
    method = [method](const Q& q) { return has_impulse(q.equations) ? std::nullopt : method(q); };
  op.methods.emplace_back(
      [](const Q& q) { return has_impulse(q.equations) ? std::optional(ForcedEquations(q).answer()) : std::nullopt; });
  op.statement = [statement = op.statement](const Q& q, const Candidate& answer) {
    return has_impulse(q.equations) ? std::nullopt : statement(q, answer);
  };
  op.test = [test = op.test](const Q& q, const Candidate& answer) {
    return has_impulse(q.equations) ? test_forced_solution(q, answer) : test(q, answer);
  };
  return op;
}

}  // namespace reckon
