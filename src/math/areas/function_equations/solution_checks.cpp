// The second route for a solution that the kernel has not proved: it is put into the equations and the conditions,
// and what is left is evaluated next to the conditions. A solution need hold only on an interval there.
#include "math/areas/function_equations/problem.h"

#include "math/areas/antiderivatives/jumps.h"
#include "math/areas/antiderivatives/search.h"
#include "math/areas/solving/equation.h"
#include "math/areas/solving/stretches.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/kernel/sums.h"
#include "math/methods/decide.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// A differential equation is blind to a jump in a derivative below its order.
bool may_hide_jump(const FunctionProblem& problem, const Exprs& solution, const Scope& scope) {
  return problem.may_step(solution) && std::ranges::any_of(problem.state_of(solution), [&](const Expr& e) {
           return !jumps_of(e, problem.x, scope).are_ruled_out();
         });
}

// Such as 1/(1 - x) between 0 and 2, which is two solutions and not one.
bool breaks_between_conditions(const FunctionProblem& problem, const Exprs& solution, const Scope& scope) {
  const Exprs places = problem.places();
  if (problem.stepwise || places.size() < 2 || list(places).has_symbols()) return false;
  const Expr formulas = list(solution);
  const auto has_no_value = [&](const Expr& place) {
    return !unless_refused([&] { return std::optional(substitute(formulas, problem.x, place)); });
  };
  return std::ranges::any_of(critical_parts(formulas, problem.x), [&](const Expr& part) {
    return symbols_of(part).size() == 1 &&
           std::ranges::any_of(
               unless_refused(
                   [&] { return real_zeros(part, problem.x, call("min", places), call("max", places), scope).values; }),
               has_no_value);
  });
}

Check check_next_to_start(const FunctionProblem& problem, const Expr& residue, const Scope& scope) {
  constexpr std::array<long, 5> kStepsOut = {2, 3, 4, 7, 12};
  constexpr long kStepsInUnit = 128;  // Of a differential equation, whose solution may soon end.
  constexpr size_t kSamples = 3;
  const Expr start = problem.stepwise ? problem.first_index() : problem.start().value_or(rational(1, 2));
  const Expr step = rational(1, problem.stepwise ? 1 : kStepsInUnit);
  const Expr short_of_end = rational(15, 16);  // At the other condition itself it need not be smooth.
  // The free constants move the interval on which a general solution holds, so the test may choose their side.
  const Scope around =
      scope.assuming(problem.stepwise ? Exprs() : assuming_positive(0, problem.constants_in({residue})).second);
  const auto check_at = [&](const Substitution& sample) {
    int agreed = 0;
    for (const long count : kStepsOut) {
      const Truth zero = agree([&] {
        const Point point = to_point(sample);
        return std::pair(enclose(residue, with(point, problem.x, enclose(start + count * step, point))), Ball(0));
      });
      if (zero == Truth::no) return refuted();
      agreed += zero == Truth::yes ? 1 : 0;
    }
    for (const Expr& use : problem.stepwise ? Exprs() : problem.uses_in(list(problem.conditions))) {
      if (use[0] == start) continue;
      const Ball gap =
          enclose(substitute(residue, problem.x, start + short_of_end * (use[0] - start)), to_point(sample));
      if (gap.finite() && !gap.may_be_zero()) return refuted();
    }
    return tested_if(agreed > 0, fmt::format("substituted back, it holds to 30 digits at {} points next to {}", agreed,
                                             quote(start)));
  };
  const Exprs parameters = symbols_except(list({residue, start}), problem.x);
  const auto fails_at = [&](const Substitution& sample) { return check_at(sample).refuted(); };
  const StretchSamples across = samples_of_parameters_at(residue, problem.x, start, around);
  if (!across.unlisted.empty() || std::ranges::any_of(across.points, fails_at)) return refuted();
  return for_samples(parameters, kSamples, around, check_at);
}

// Terms that agree say nothing of a later step, so a sequence that does not take each step exactly must be derived.
bool is_derived_sequence(const FunctionProblem& problem, const Candidate& answer, const Scope& scope) {
  const auto general = unless_refused([&] { return solve_recurrence(problem.single(), problem.first_index(), scope); });
  // The texts are compared, since the decimal in a root_of may have been refined meanwhile.
  return general && to_text(list(answer.witnesses)) == to_text(list({general->formula}));
}

// As abs(cos(x)) does. The formula then satisfies the equation again, long after the solution has left it.
bool may_return_to_branch(const Expr& residue, const Expr& x) {
  return std::ranges::any_of(branch_hinges(residue), [&x](const Expr& hinge) {
    return contains(hinge, x) && !slope_and_offset(base_and_exponent(hinge).first, x);
  });
}

Check check_equations(const FunctionProblem& problem, const Exprs& solution, const Scope& scope) {
  Exprs residues = mapped(problem.equations, [&](const Expr& e) { return problem.with_solution(e, solution); });
  std::erase_if(residues, [&scope](const Expr& residue) { return is_zero(residue, scope) == Truth::yes; });
  if (has_cut_in_plane(list(residues))) return refuted();
  const bool may_jump = !problem.stepwise && may_hide_jump(problem, solution, scope);
  if (!problem.stepwise && (may_jump || (problem.start() && !residues.empty()))) {
    if (const std::optional<Check> check =
            check_by_stretches(problem, residues, may_jump ? problem.state_of(solution) : Exprs(), scope))
      return *check;
    if (may_jump) return refuted();
  }
  Check check = exactly("substituted back, it satisfies the equation and the conditions exactly");
  for (const Expr& residue : residues) check = weaker(check, check_next_to_start(problem, residue, scope));
  if (problem.stepwise) return check;
  // Samples do not show where it holds, so the condition says just that. A general solution has a note instead.
  for (const Expr& residue : problem.start() || problem.is_linear() ? residues : Exprs()) {
    if (!vanishes_only_in_part(residue, problem.x, scope)) continue;
    if (problem.start() && may_return_to_branch(residue, problem.x)) return refuted();
    check.conditions.push_back(equation(simplified(residue, scope), 0));
  }
  return check;
}

bool is_whole_answer(const FunctionProblem& problem, const Exprs& solution, const Candidate& answer,
                     const Scope& scope) {
  const std::optional<Generality> generality = generality_of(problem, solution, answer);
  return generality && (generality->general.empty() || check_equations(problem, generality->general, scope).passed()) &&
         std::ranges::all_of(generality->ranks,
                             [&](const RankClaim& claim) { return nonzero_minor(problem, claim, scope).has_value(); });
}

}  // namespace

// With no step function a formula can jump only where it has no value, and there a general solution ends anyway.
bool FunctionProblem::may_step(const Exprs& solution) const {
  // At a kink of a linear equation, the jumps of the integrals in a solution may cancel in it but not in its slope.
  // A root of something positive has one too, at a pole of that.
  const Expr all = list(equations);
  const bool may_have_corner = (may_change_branch(all, x) || !radicals_of(all, x).empty()) && is_linear();
  const Expr stepping = stepping_parts(list(may_have_corner ? state_of(solution) : solution), x);
  return start() ? stepping.size() > 0 : has_call(stepping, kSteps | "mod acot atan2");
}

bool vanishes_only_in_part(const Expr& residue, const Expr& x, const Scope& scope) {
  const Truth zero = is_zero(residue, scope);
  return zero == Truth::no || (zero == Truth::unknown && may_change_branch(residue, x));
}

bool is_assumed(const Expr& condition, const Scope& scope) {
  return !scope.assumptions.empty() && follows(condition, scope) == Truth::yes;
}

Check check_solution(const FunctionProblem& problem, const Exprs& solution, const Scope& scope) {
  if (breaks_between_conditions(problem, solution, scope)) return refuted();
  bool is_exact = true;
  Exprs others = scope.assumptions;  // No sample meets an equation.
  for (const Expr& condition : problem.conditions) {
    const auto gap = unless_refused([&] { return std::optional(problem.with_solution(condition, solution)); });
    if (!gap) return refuted();
    if (gap->has_symbols() && std::erase(others, equation(*gap, 0)) > 0) continue;
    const Truth zero = is_zero(*gap, scope);
    if (zero == Truth::yes) continue;
    if (zero == Truth::no || !seems_to_vanish_at(*gap, {}, scope)) return refuted();
    is_exact = false;
  }
  const Check check = check_equations(problem, solution, scope.with_assumptions(others));
  return is_exact || !check.is_exact
             ? check
             : tested("substituted back, it satisfies the equation and the conditions to 30 digits");
}

Check test_solutions(const FunctionProblem& problem, const Candidate& answer, const Scope& scope) {
  const std::vector<Exprs> solutions = problem.solutions_in(answer.value);
  if (!answer.has_value() || solutions.empty()) return refuted();
  Check check = exactly("");
  Exprs conditions = generic_conditions(problem, answer.value, {}, scope);
  std::erase_if(conditions, [&scope](const Expr& condition) { return is_assumed(condition, scope); });
  for (const Exprs& solution : solutions) {
    const Check own = check_solution(problem, solution, scope.assuming(answer.conditions));
    if (problem.stepwise && !own.is_exact && !is_derived_sequence(problem, answer, scope)) return refuted();
    std::ranges::copy(own.conditions, std::back_inserter(conditions));
    check = weaker(own, check);
    if (!check.passed() || !is_whole_answer(problem, solution, answer, scope)) return refuted();
  }
  if (problem.stepwise && !check.is_exact) check.method = "it is derived, and " + check.method;
  check.conditions = std::move(conditions);
  return check;
}

}  // namespace reckon
