// The methods of dsolve and rsolve: a general solution is found, and its constants are fitted to the conditions.
#include "math/areas/function_equations/problem.h"

#include "math/areas/function_equations/systems.h"
#include "math/areas/solving/equation.h"
#include "math/areas/solving/inequality.h"
#include "math/areas/solving/system.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/integration.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/methods/conditions.h"
#include "math/methods/conjugate_roots.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Expr readable(const Expr& formula, const Expr& x) {
  constexpr size_t kHeaviestExpanded = 400;  // Multiplied out, a longer one is no easier to read.
  Exprs terms;
  for (const auto& [part, coefficient] :
       collect_terms(formula.weight() < kHeaviestExpanded ? expand(formula) : formula, {x}))
    terms.push_back(tidy(coefficient) * part);
  return by_waves(std::ranges::min({add(terms), tidy(formula)}, {}, &Expr::weight));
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

// A general solution of a linear equation, in a form that is real at a start such as y(-1) = 1. With no logarithm in
// the equation, one in the solution may be shifted by a constant. A free constant absorbs the phase of a power.
Expr real_at_start(const Expr& general, const FunctionProblem& problem) {
  const auto is_negative = [&problem](const Expr& u) {
    return contains(u, problem.x) &&
           unless_refused([&] { return substitute(u, problem.x, problem.first_index()).known(kNegative); });
  };
  const bool may_shift = !has_call(list(problem.equations), "log");
  const Expr shifted = rewrite_up(
      general, [&](const Expr& e) { return may_shift && e.is_call("log") && is_negative(e[0]) ? log(-e[0]) : e; });
  return add(mapped(terms_of(shifted), [&](const Expr& term) {
    const Exprs own = problem.constants_in({term});
    if (own.size() != 1 || contains(shifted - term, own[0]) || contains(term / own[0], own[0])) return term;
    return mul(mapped(factors_of(term), [&](const Expr& e) {
      return e.is(Kind::pow) && !contains(e[1], problem.x) && !e[1].known(kInteger) && is_negative(e[0])
                 ? pow(-e[0], e[1])
                 : e;
    }));
  }));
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

// abs(u) has a corner at a start where u is 0. There u and -u may be solutions, and it is none.
std::vector<Exprs> smooth_through_start(const FunctionProblem& problem, const Exprs& solution, const Scope& scope) {
  const Exprs corners = parts_where(list(solution), [&](const Expr& e) {
    return e.is_call("abs") && problem.start() && contains(e, problem.x) &&
           unless_refused([&] { return substitute(e, problem.x, problem.first_index()) == 0; });
  });
  std::vector<Exprs> smooth;
  for (const int sign : corners.size() == 1 && !problem.stepwise ? std::vector{1, -1} : std::vector<int>()) {
    Exprs variant = substitute(list(solution), corners[0], sign * corners[0][0]).args();
    if (is_zero(problem.with_solution(problem.equations[0], variant), scope) == Truth::yes)
      smooth.push_back(std::move(variant));
  }
  return smooth.empty() ? std::vector<Exprs>{solution} : smooth;
}

// What the input divides by, with the solution put in, where that has cancelled. Nothing if one of them is then 0.
std::optional<Exprs> cancelled_divisors(const FunctionProblem& problem, const Exprs& solution, const Question& q) {
  const std::set<Expr> kept = denominator_factors(list(problem.equations));
  Exprs conditions;
  for (const Expr& divisor : problem.stepwise ? Exprs() : q.denominators()) {
    for (const Expr& factor : denominator_factors(1 / divisor)) {
      if (!contains(factor, problem.x)) continue;
      const Expr value = problem.with_solution(factor, solution);
      if (value == 0) return std::nullopt;
      if (!kept.contains(factor) && !value.known(kNonzero)) conditions.push_back(nonzero(value));
    }
  }
  return conditions;
}

// What is left of the conditions, where that has parameters and is not shown to be 0.
Exprs open_gaps(const FunctionProblem& problem, const Exprs& solution, const Scope& scope) {
  Exprs gaps = unless_refused(
      [&] { return mapped(problem.conditions, [&](const Expr& c) { return problem.with_solution(c, solution); }); });
  std::erase_if(gaps, [&scope](const Expr& gap) { return !gap.has_symbols() || is_zero(gap, scope) == Truth::yes; });
  return gaps;
}

// a >= 0 for abs(a) - a, where such a form is found and settles it.
Exprs needs_to_vanish(const Expr& gap, const Scope& scope) {
  const Exprs symbols = symbols_of(gap);
  const std::optional<Expr> interval = attempt(kBrief, [&]() -> std::optional<Expr> {
    if (symbols.size() != 1 || !symbols[0].known(kReal)) return std::nullopt;
    const Expr t = fresh_symbol();
    const Region region = solve_condition(equation(substitute(gap, symbols[0], t), 0), t, {});
    const Expr condition = substitute(region.condition, t, symbols[0]);
    const bool settles = region.complete && condition.has_symbols() && !condition.has_decimals() &&
                         is_zero(gap, scope.assuming(conjuncts_of(condition))) == Truth::yes;
    return settles ? std::optional(condition) : std::nullopt;
  });
  return conjuncts_of(interval.value_or(equation(gap, 0)));
}

// A branch such as sqrt(a^2 + x) starts from a for only some values of it. The answer describes one case, and gets its
// conditions. A sample only chooses that case.
Exprs keep_one_case(const FunctionProblem& problem, std::vector<Exprs>& found, const Scope& scope) {
  constexpr size_t kSamples = 10;
  std::map<Expr, Exprs> gaps;
  Exprs all;
  for (const Exprs& solution : found) all.push_back(list(gaps[list(solution)] = open_gaps(problem, solution, scope)));
  if (!list(all).has_symbols()) return {};
  for (const Substitution& sample : sample_values(symbols_of(list(all)), kSamples, scope)) {
    const auto misses = [&](const Exprs& solution) {
      return std::ranges::any_of(gaps[list(solution)],
                                 [&](const Expr& gap) { return !seems_to_vanish_at(gap, sample, {}); });
    };
    if (std::ranges::all_of(found, misses)) continue;
    std::erase_if(found, misses);
    std::set<Expr> needs;
    for (const Exprs& solution : found) {
      for (const Expr& gap : gaps[list(solution)])
        std::ranges::copy(needs_to_vanish(gap, scope), std::inserter(needs, needs.end()));
    }
    return {needs.begin(), needs.end()};
  }
  found.clear();
  return {};
}

// One solution must reach from each condition to the next, so a pole that moves with a parameter must lie outside them.
Exprs poles_outside_conditions(const FunctionProblem& problem, const Expr& answer) {
  const Exprs places = problem.places();
  Exprs needs;
  for (const Expr& part : problem.stepwise || places.size() < 2 ? Exprs() : critical_parts(answer, problem.x)) {
    const auto line = slope_and_offset(part, problem.x);
    if (!line || symbols_except(list({part, list(places)}), problem.x).empty()) continue;
    if (unless_refused([&] { return std::optional(substitute(answer, problem.x, -line->second / line->first)); }))
      continue;
    for (size_t i = 1; i < places.size(); ++i) {
      const Expr product = substitute(part, problem.x, places[0]) * substitute(part, problem.x, places[i]);
      if (product.known(kReal) && !product.known(kPositive)) needs.push_back(relation(">", product, 0));
    }
  }
  return needs;
}

// A rate such as sqrt(c^2 - 4*k*m) is imaginary for some values of the parameters.
void note_possible_oscillation(Candidate& answer, const FunctionProblem& problem, const Scope& scope) {
  const auto is_open_root = [&](const Expr& e) {
    return e.is(Kind::pow) && e[1] == rational(1, 2) && e.has_symbols() && e[0].known(kReal) &&
           !contains(e, problem.x) && !is_assumed(relation(">=", e[0], 0), scope) && !e[0].known(kNonnegative);
  };
  const auto is_growth = [&problem](const Expr& e) { return e.is(Kind::pow) && contains(e[1], problem.x); };
  const Exprs roots = parts_where(list(parts_where(answer.value, is_growth)), is_open_root);
  if (roots.size() == 1 && problem.is_linear() && problem.order() > 1)
    answer.remarks.note(fmt::format("For sines and cosines, assume {} < 0.", quote(roots[0][0])));
}

std::optional<Candidate> fitted(const FunctionProblem& problem, const std::vector<Exprs>& branches, const Question& q,
                                const Scope& scope) {
  std::vector<Exprs> found;
  Exprs needed;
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
      const Exprs formulas = with_constants(problem, general, fit);
      if (formulas.empty()) continue;
      for (const Exprs& solution : smooth_through_start(problem, formulas, scope)) {
        const auto own = unless_refused([&] { return cancelled_divisors(problem, solution, q); });
        const auto is_same = [&](const Exprs& other) {
          return other == solution || (solution.size() == 1 && is_zero(other[0] - solution[0], scope) == Truth::yes);
        };
        if (!own || std::ranges::any_of(found, is_same)) continue;
        found.push_back(solution);
        std::ranges::copy(*own, std::back_inserter(needed));
      }
    }
  }
  const Exprs start_needs = keep_one_case(problem, found, scope);
  // Some branches are spurious. A single one is left to the op's own check.
  if (found.size() > 1) {
    std::erase_if(found, [&](const Exprs& solution) {
      return !check_solution(problem, solution, scope.assuming(start_needs)).passed();
    });
  }
  if (found.empty()) return std::nullopt;
  Candidate answer(problem.as_answer(found));
  for (const Expr& condition : generic_conditions(problem, answer.value, divisors, scope))
    (is_assumed(condition, q.scope) ? answer.tacit_conditions : answer.conditions).push_back(condition);
  note_possible_oscillation(answer, problem, scope);
  std::ranges::copy(needed, std::back_inserter(answer.conditions));
  answer.witnesses = branches[0];
  std::ranges::copy(poles_outside_conditions(problem, answer.value), std::back_inserter(answer.conditions));
  std::ranges::copy(start_needs, std::back_inserter(answer.conditions));
  return answer;
}

std::vector<Exprs> one_each(const Exprs& formulas) {
  std::vector<Exprs> branches;
  for (const Expr& formula : formulas) branches.push_back({formula});
  return branches;
}

// A sum may have its formula only from its first term on. It can still be fitted at the start, if it is empty there.
bool holds_at_places(const FunctionProblem& problem, const GeneralSequence& general, const Scope& scope) {
  return std::ranges::all_of(problem.places(), [&](const Expr& place) {
    return unless_refused([&] {
      if (decide(substitute(call("and", general.conditions), problem.x, place)) != false) return true;
      return place == problem.first_index() &&
             is_zero(substitute(general.formula, {{problem.x, place}, {problem.constants[0], 0}}), scope) == Truth::yes;
    });
  });
}

// Of a nonlinear equation. Only a full set of starting values can show that no solution is missing.
void add_cautions(Candidate& answer, const FunctionProblem& problem, const Question& q) {
  for (const Exprs& solution : problem.start() ? std::vector<Exprs>() : problem.solutions_in(answer.value)) {
    const Expr residue = problem.with_solution(problem.equations[0], solution);
    if (!vanishes_only_in_part(residue, problem.x, q.scope)) continue;
    if (const Expr left = simplified(residue, q.scope); left != 0)
      answer.remarks.note(fmt::format("It solves the equation only where {} = 0.", quote(left)));
  }
  // m*y' = f says nothing of y' where m is 0.
  const FunctionEquation equation = problem.single();
  Exprs variables = equation.y;
  variables.push_back(problem.x);
  const auto line = slope_and_offset(equation.f, equation.y.back());
  const Scope scope = q.scope.assuming(answer.conditions);
  const Exprs generic = line ? nonzero_conditions(1 / line->first, equation.f, variables, scope) : Exprs();
  if (has_one_solution(problem, q.denominators(), scope.assuming(generic))) {
    std::ranges::copy(generic, std::back_inserter(answer.conditions));
    // The formulas agree next to the start, and the constant one, which comes last, may end sooner.
    if (answer.value.is_list()) answer.value = Expr(answer.value[0]);
    return;
  }
  mark_as_partial(answer, problem);
}

// These functions have a branch point at 0. The solution may go on past it, but its formula then takes another branch.
Exprs short_of_branch_points(const Expr& solution, const Expr& x, const Expr& start, const Scope& scope) {
  std::set<Expr> conditions;
  for (const Expr& part : parts_where(solution, has_branches)) {
    if (!part.is_among("Ei Ci Chi expint uppergamma besselj bessely besseli besselk")) continue;
    for (const Expr& factor : factors_of(part.args().back())) {
      const auto line = slope_and_offset(base_and_exponent(factor).first, x);
      const Expr place = line ? -line->second / line->first : start;
      const int side = place.known(kReal) ? sign_of(start - place, scope).value_or(0) : 0;
      if (side != 0) conditions.insert(relation(side > 0 ? ">" : "<", x, place));
    }
  }
  return {conditions.begin(), conditions.end()};
}

std::optional<Candidate> solved_under(const Exprs& conditions, Solver solver, const FunctionProblem& problem,
                                      const DifferentialEquation& q) {
  if (problem.functions.size() > 1) return std::nullopt;
  require_allowed_start(problem, q);
  const Scope scope = q.scope.assuming(conditions);
  const FunctionEquation equation = problem.single();
  Exprs branches = solver(on_starting_branch(problem, equation, scope), scope);
  const bool nonlinear = !as_linear(equation);
  if (!nonlinear && problem.start())
    branches = mapped(branches, [&problem](const Expr& general) { return real_at_start(general, problem); });
  // A constant solution is often missing from the general formula. Without one, it would stand for all solutions.
  if (nonlinear && !branches.empty() && equation.order() == 1 && problem.uses_in(list(problem.conditions)).size() == 1)
    branches.push_back(equation.constants[0]);
  std::optional<Candidate> answer = fitted(problem, one_each(branches), q, scope);
  if (!answer) return std::nullopt;
  answer->conditions.insert(answer->conditions.begin(), conditions.begin(), conditions.end());
  if (nonlinear) add_cautions(*answer, problem, q);
  if (problem.start() && !problem.stepwise && problem.x.known(kReal))
    std::ranges::copy(short_of_branch_points(answer->value, problem.x, *problem.start(), scope),
                      std::back_inserter(answer->conditions));
  if (problem.start() && !problem.stepwise && (nonlinear || may_cross_cut(answer->value)))
    answer->remarks.note("It holds on the interval around the conditions where it is smooth.");
  return answer;
}

}  // namespace

void mark_as_partial(Candidate& answer, const FunctionProblem& problem) {
  answer.complete = false;
  const auto is_of_higher_degree = [&problem] {
    const FunctionEquation equation = problem.single();
    return contains(derivative(equation.f, equation.y.back()), equation.y.back());
  };
  if (problem.start()) {
    answer.remarks.note("The conditions are not known to fix the solution, so there may be others.");
  } else if (problem.functions.size() == 1 && unless_refused(is_of_higher_degree)) {
    answer.remarks.note("The equation is not linear in its highest derivative, so it may have other branches.");
  } else {
    answer.remarks.note("The equation is nonlinear, so it may have other, singular solutions.");
  }
}

std::optional<Candidate> dsolve_at_rest(const DifferentialEquation& q) {
  const FunctionProblem problem = q.problem();
  require_allowed_start(problem, q);
  if (problem.functions.size() > 1 || problem.is_linear() || !has_one_solution(problem, q.denominators(), q.scope))
    return std::nullopt;
  const FunctionEquation equation = problem.single();
  const Expr rest = starting_state(problem, equation).at(equation.y[0]);
  const auto vanishes = [&](const Expr& e) { return is_zero(problem.with_solution(e, {rest}), q.scope) == Truth::yes; };
  if (!vanishes(problem.equations[0]) || !std::ranges::all_of(problem.conditions, vanishes)) return std::nullopt;
  return problem.as_answer({{rest}});
}

std::optional<Candidate> dsolve_by(Solver solver, const DifferentialEquation& q) {
  return solved_under({}, solver, q.problem(), q);
}

std::optional<Candidate> dsolve_for_positive_parameters(Solver solver, const DifferentialEquation& q) {
  const Exprs parameters = symbols_except(q.equations, q.problem().x);
  const auto [equations, conditions] = assuming_positive(q.equations, parameters);
  if (conditions.empty()) return std::nullopt;
  std::optional<Candidate> answer = solved_under(conditions, solver, {equations, q.functions, false}, q);
  if (!answer) return std::nullopt;
  Substitution own_symbols;  // Symbols are equal by name, so this restores their facts.
  for (const Expr& symbol : parameters) own_symbols[symbol] = symbol;
  answer->value = substitute(answer->value, own_symbols);
  answer->conditions = substitute(list(answer->conditions), own_symbols).args();
  answer->tacit_conditions = substitute(list(answer->tacit_conditions), own_symbols).args();
  answer->witnesses = substitute(list(answer->witnesses), own_symbols).args();
  return answer;
}

std::optional<Candidate> dsolve_system(const DifferentialEquation& q) {
  const FunctionProblem problem = q.problem();
  if (problem.functions.size() == 1) return std::nullopt;
  require_allowed_start(problem, q);
  std::optional<Candidate> answer = fitted(problem, {solve_ode_system(problem, q.scope)}, q, q.scope);
  if (answer && !problem.is_linear()) mark_as_partial(*answer, problem);
  return answer;
}

std::optional<Candidate> rsolve(const Recurrence& q) {
  const FunctionProblem problem = q.problem();
  require_allowed_start(problem, q);
  const FunctionEquation equation = problem.single();
  const Expr& n = problem.x;
  const Reach reach = reach_of_recurrence(problem, q.denominators(), q.scope);
  const Expr unfixed = reach.gap.value_or(infinity()) + problem.order();  // The index of the first such term.
  const auto is_cut_off = [&unfixed](const Expr& place) { return decide(relation("<", place, unfixed)) != true; };
  if (reach.gap && (reach.gap == problem.first_index() || std::ranges::any_of(problem.places(), is_cut_off)))
    fail(Fault::unable, "The recurrence does not fix the term at {}. Give starting values past it.", quote(unfixed));
  const auto general = unless_refused([&] { return solve_recurrence(equation, problem.first_index(), q.scope); });
  if (!general || !holds_at_places(problem, *general, q.scope)) return std::nullopt;
  std::optional<Candidate> answer = fitted(problem, {{general->formula}}, q, q.scope);
  if (!answer) return std::nullopt;
  std::ranges::copy(general->conditions, std::back_inserter(answer->conditions));
  if (reach.gap) answer->conditions.push_back(relation("<", n, unfixed));
  // A step before the start is not in the formula.
  if (has_call(equation.f, kKinks))
    (problem.start() ? answer->tacit_conditions : answer->conditions)
        .push_back(relation(">=", n, problem.first_index()));
  if (!reach.is_known) {
    answer->complete = false;
    answer->remarks.note("The recurrence is not known to fix each term, so there may be other solutions.");
  }
  return answer;
}

}  // namespace reckon
