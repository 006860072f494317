// Chooses how the solutions of a nonlinear first-order equation are shown: by formulas, or by level curves.
#include "math/areas/function_equations/implicit.h"

#include "math/areas/first_order/slope_field.h"
#include "math/areas/higher_order/second_order.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr size_t kHeaviestPlainFormula = 50;  // About two lines.

FirstOrderSolutions solutions_of(const FunctionEquation& equation, const Substitution& start, const Scope& scope) {
  return solve_first_order({equation.f, equation.x, equation.y[0], equation.y[1], equation.constants[0], start}, scope);
}

// As one does that comes from squaring a root of x and y. Its curve solves the equation throughout.
bool holds_only_in_part(const Expr& formula, const FunctionProblem& problem, const Scope& scope) {
  const Expr& given = problem.equations[0];
  const bool has_root_of_sum = any_part(given, [&problem](const Expr& e) {
    return e.is(Kind::pow) && !e[1].is_integer() && e[0].is(Kind::add) && !problem.uses_in(e[0]).empty();
  });
  return has_root_of_sum && is_zero(problem.with_solution(given, {formula}), scope) == Truth::no;
}

// A formula through a given point is worth its length. Otherwise one curve reads better than several branches.
bool is_shown_by_formulas(const SolutionFamily& family, const FunctionProblem& problem, const Scope& scope) {
  const Exprs& formulas = family.formulas;
  if (formulas.empty() || !family.first_integral || problem.start()) return !formulas.empty();
  const bool is_root = formulas.size() == 2 && formulas[0] == -formulas[1] && !has_call(formulas[0], "acos acosh");
  return (formulas.size() == 1 || is_root) &&
         formulas[0].weight() <= std::max(kHeaviestPlainFormula, 2 * family.first_integral->weight()) &&
         !holds_only_in_part(formulas[0], problem, scope);
}

// One that is not known to do so would only bring conditions on the starting value.
Exprs through_start(Exprs formulas, const Expr& y, const DifferentialEquation& q) {
  const std::optional<Substitution> start = starting_point(q.problem(), y);
  std::erase_if(formulas, [&](const Expr& formula) {
    return start && !unless_refused([&] { return is_zero(substitute(formula - y, *start), q.scope) == Truth::yes; });
  });
  return formulas;
}

// Where one of these fails, the constant drops out of a general formula.
Exprs conditions_of_generality(const Candidate& answer, const DifferentialEquation& q) {
  const FunctionProblem problem = q.problem();
  const Expr& constant = problem.constants[0];
  if (!problem.conditions.empty() || symbols_except(problem.equations[0], problem.x).empty()) return {};
  Exprs reciprocals;
  for (const Exprs& solution : problem.solutions_in(answer.value)) {
    if (contains(solution[0], constant))
      reciprocals.push_back(within(kGlance, [&] { return 1 / factored(derivative(solution[0], constant)); }));
  }
  Exprs conditions = nonzero_conditions(list(reciprocals), problem.equations[0], {problem.x, constant},
                                        q.scope.assuming(answer.conditions));
  std::ranges::copy(conditions_of_independence(answer.value, problem.x), std::back_inserter(conditions));
  return conditions;
}

std::optional<Candidate> if_it_passes(std::optional<Candidate> answer, const DifferentialEquation& q) {
  const auto passes = [&] { return test_solutions(q.problem(), *answer, q.scope).passed(); };
  return answer && unless_refused(passes) ? std::move(answer) : std::nullopt;
}

std::optional<Candidate> from_formulas(const Exprs& formulas, const DifferentialEquation& q) {
  if (formulas.empty()) return std::nullopt;
  return unless_refused([&] {
    std::optional<Candidate> answer = dsolve_by([&](const FunctionEquation&, const Scope&) { return formulas; }, q);
    for (const Expr& condition : answer ? conditions_of_generality(*answer, q) : Exprs()) {
      if (!is_assumed(condition, q.scope)) answer->conditions.push_back(condition);
    }
    return answer;
  });
}

std::optional<Candidate> with_positive_parameters(const DifferentialEquation& q) {
  const auto formulas = [](const FunctionEquation& equation, const Scope& scope) {
    Exprs all;
    for (const SolutionFamily& family : solutions_of(equation, {}, scope).families)
      std::ranges::copy(family.formulas, std::back_inserter(all));
    return all;
  };
  return unless_refused([&] { return if_it_passes(dsolve_for_positive_parameters(formulas, q), q); });
}

// Other first integrals, which may have a real value at a start where this one has none.
Exprs forms_for_start(const Expr& f, const Substitution& start) {
  const auto value_of = [&start](const Expr& e) {
    return unless_refused([&] { return std::optional(substitute(e, start)); });
  };
  const Expr turned = rewrite_up(f, [&](const Expr& e) {
    if (e.is_call("atan") && !value_of(e[0])) return -call("atan", {factored(1 / e[0])});
    const bool has_cut = e.is_call("log") || (e.is(Kind::pow) && !e[1].is_integer() && e[0].has_symbols());
    if (!has_cut || !value_of(e[0]).value_or(0).known(kNegative)) return e;
    return e.is_call("log") ? log(-e[0]) : pow(-e[0], e[1]);
  });
  if (turned == f) return {f, 1 / f};
  return {std::ranges::all_of(terms_of(turned), looks_negative) ? expand(-turned) : turned, f, 1 / turned};
}

// The methods take roots apart as if these were positive. With a start, each has the sign that it has there.
Exprs signs_to_ask(const Expr& curve, const Expr& y, const FunctionProblem& problem, const Scope& scope) {
  const std::optional<Substitution> start = starting_point(problem, y);
  Exprs hinges = symbols_except(list({problem.equations[0], y}), problem.x);
  hinges.push_back(problem.x);
  const Expr slopes = list({curve[0], derivative(curve[0], problem.x), derivative(curve[0], y)});
  for (const Expr& root : parts_where(slopes, [](const Expr& e) { return e.is(Kind::pow) && !e[1].is_integer(); })) {
    const bool is_listed = std::ranges::count(hinges, root[0]) > 0 || std::ranges::count(hinges, -root[0]) > 0;
    if (root[0].has_symbols() && !is_listed) hinges.push_back(root[0]);
  }
  Exprs signs;
  for (const Expr& hinge : hinges) {
    if (hinge.known(kNonnegative) || hinge.known(kNonpositive) || !hinge.known(kReal)) continue;
    const bool moves = start && (contains(hinge, problem.x) || contains(hinge, y));
    const int sign = moves ? unless_refused([&] { return sign_of(substitute(hinge, *start), scope); }).value_or(0) : 1;
    if (sign != 0) signs.push_back(relation(sign > 0 ? ">" : "<", hinge, 0));
  }
  return signs;
}

// As few of those signs as the curve needs.
std::optional<Exprs> conditions_of_curve(const Expr& curve, const Expr& y, const FunctionProblem& problem,
                                         const Scope& scope) {
  const auto passes = [&](const Exprs& signs) {
    return unless_refused([&] { return check_level_curve(problem, curve, scope.assuming(signs)).passed(); });
  };
  if (passes({})) return Exprs();
  Exprs signs = signs_to_ask(curve, y, problem, scope);
  if (signs.empty() || !passes(signs)) return std::nullopt;
  for (const Expr& sign : Exprs(signs)) {
    Exprs fewer = signs;
    std::erase(fewer, sign);
    if (!fewer.empty() && passes(fewer)) signs = std::move(fewer);
  }
  return signs;
}

// What the input divides by may have cancelled.
bool has_value_at_start(const Expr& f, const Expr& y, const Substitution& start, const DifferentialEquation& q) {
  const FunctionProblem problem = q.problem();
  const Expr& x = problem.x;
  return q.denominators().empty() || unless_refused([&] {
           const Expr tangent =
               start.at(y) - substitute(derivative(f, x) / derivative(f, y), start) * (x - start.at(x));
           return is_zero(substitute(problem.with_solution(mul(q.denominators()), {tangent}), start), q.scope) ==
                  Truth::no;
         });
}

// Appends the curve and its conditions, if it passes the check.
void add_curve(const Expr& first_integral, const Expr& y, const DifferentialEquation& q, Exprs& rows, Exprs& needs) {
  const FunctionProblem problem = q.problem();
  const std::optional<Substitution> start = starting_point(problem, y);
  if (!start && !problem.conditions.empty()) return;
  for (const Expr& f : start ? forms_for_start(first_integral, *start) : Exprs{first_integral}) {
    const std::optional<Expr> level =
        start ? unless_refused([&] { return std::optional(substitute(f, *start)); }) : problem.constants[0];
    if (!level || (start && !has_value_at_start(f, y, *start, q))) continue;
    const Expr curve = equation(f, *level);
    const std::optional<Exprs> signs = conditions_of_curve(curve, y, problem, q.scope.assuming(needs));
    if (!signs) continue;
    if (std::ranges::count(rows, curve) == 0) rows.push_back(curve);
    std::ranges::copy(*signs, std::back_inserter(needs));
    return;
  }
}

// `formulas` stand beside the curves, if they pass too.
std::optional<Candidate> from_curves(const Exprs& first_integrals, const Exprs& formulas, const Expr& unknown,
                                     const DifferentialEquation& q) {
  const FunctionProblem problem = q.problem();
  const std::optional<Expr> y = plain_unknown(problem);
  Exprs rows;
  Exprs needs;
  for (const Expr& f : y ? first_integrals : Exprs()) add_curve(substitute(f, unknown, *y), *y, q, rows, needs);
  if (rows.empty()) return std::nullopt;
  Candidate answer = from_formulas(formulas, q).value_or(list({}));
  for (const Exprs& solution : problem.solutions_in(answer.value)) {
    if (check_solution(problem, solution, q.scope.assuming(needs)).passed())
      rows.push_back(problem.rows_of(solution)[0]);
  }
  answer.value = rows.size() == 1 ? rows[0] : list(rows);
  std::ranges::copy(needs, std::back_inserter(answer.conditions));
  if (problem.start()) answer.remarks.note("The solution is the branch of this curve through the starting point.");
  if (!has_one_solution(problem, q.denominators(), q.scope)) mark_as_partial(answer, problem);
  return answer;
}

struct ShownSolutions {
  Exprs formulas;
  Exprs special;       // Formulas with no constant.
  Exprs hidden;        // Formulas that give way to their curves.
  Exprs curves;        // Of the families with no formula to show.
  Exprs spare_curves;  // Of the others.
};

ShownSolutions sorted_for_showing(const FirstOrderSolutions& found, const Expr& y, const DifferentialEquation& q) {
  const FunctionProblem problem = q.problem();
  ShownSolutions shown{.special = found.singular};
  for (const SolutionFamily& family : found.families) {
    const bool is_explicit = is_shown_by_formulas(family, problem, q.scope);
    std::ranges::copy(family.formulas, std::back_inserter(is_explicit ? shown.formulas : shown.hidden));
    if (!family.first_integral) continue;
    (is_explicit ? shown.spare_curves : shown.curves).push_back(*family.first_integral);
    if (starting_point(problem, y))
      std::ranges::copy(formulas_at_extremes(*family.first_integral, y, q.scope), std::back_inserter(shown.special));
  }
  shown.special = through_start(shown.special, y, q);
  std::ranges::copy(shown.special, std::back_inserter(shown.formulas));
  return shown;
}

}  // namespace

std::optional<Candidate> dsolve_first_order(const DifferentialEquation& q) {
  const FunctionProblem problem = q.problem();
  if (problem.functions.size() > 1 || problem.order() != 1 || as_linear(problem.single())) return std::nullopt;
  require_allowed_start(problem, q);
  const FunctionEquation equation = on_starting_branch(problem, problem.single(), q.scope);
  const Expr& y = equation.y[0];
  const FirstOrderSolutions found = solutions_of(equation, starting_state(problem, equation), q.scope);
  if (found.families.empty() && found.misses_integral)
    fail(Fault::unable, "The solution needs an integral with no closed form in reach. Try dsolve_series or ndsolve.");
  if (found.families.empty()) return std::nullopt;
  const ShownSolutions shown = sorted_for_showing(found, y, q);
  // Each way is tried if those before it do not pass the check.
  const bool formulas_suffice = shown.curves.empty() || has_one_solution(problem, q.denominators(), q.scope);
  std::optional<Candidate> answer = formulas_suffice ? if_it_passes(from_formulas(shown.formulas, q), q) : std::nullopt;
  if (!answer) answer = from_curves(shown.curves, formulas_suffice ? Exprs() : shown.formulas, y, q);
  if (!answer && !formulas_suffice) answer = if_it_passes(from_formulas(shown.formulas, q), q);
  if (!answer && problem.start()) answer = with_positive_parameters(q);
  if (!answer) answer = from_curves(shown.spare_curves, shown.special, y, q);
  if (!answer) answer = if_it_passes(from_formulas(shown.hidden, q), q);
  if (!answer && !problem.start()) answer = with_positive_parameters(q);
  return answer;
}

}  // namespace reckon
