// F is constant along the solutions of m + n*y' = 0 if n*F_x = m*F_y. Where F_y is not 0, the implicit function theorem
// makes each level curve of F the graph of a solution.
#include "math/areas/function_equations/implicit.h"

#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/integration.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr size_t kHeaviestPlainFormula = 50;  // About two lines.

std::optional<SlopeField> field_of(const FunctionProblem& problem) {
  if (problem.stepwise || problem.functions.size() > 1 || problem.order() != 1) return std::nullopt;
  const FunctionEquation equation = problem.single();
  const Expr y = Expr::symbol(problem.functions[0].name());
  const auto line = slope_and_offset(substitute(equation.f, equation.y[0], y), equation.y[1]);
  if (!line || contains(list({equation.f, list(problem.conditions)}), y)) return std::nullopt;
  return SlopeField{line->second, line->first, problem.x, y};
}

// Changes u in each term that is a constant times log(u).
Expr with_logarithms(const Expr& total, const SlopeField& field, const std::function<Expr(const Expr&)>& logarithm_of) {
  Exprs terms;
  for (const auto& [part, coefficient] : collect_terms(total, {field.x, field.y})) {
    for (const Expr& term : terms_of(part.is_call("log") ? logarithm_of(part[0]) : part))
      terms.push_back(coefficient * term);
  }
  return add(terms);
}

// Only by what is locally constant, and by a constant factor: real logarithms, no constant term and no fractions.
Expr in_plain_form(const Expr& first_integral, const SlopeField& field) {
  const Expr stepless = rewrite_up(first_integral, [](const Expr& e) { return e.is_call("floor") ? 0 : e; });
  const Expr real = with_logarithms(expand(stepless), field, [](const Expr& u) {
    Exprs terms;
    for (const auto& [base, exponent] : factorization(u).factors) terms.push_back(exponent * log(abs(base)));
    return add(terms);
  });
  Exprs terms = terms_of(real);
  std::erase_if(terms, [&field](const Expr& term) { return !contains(term, field.x) && !contains(term, field.y); });
  Integer scale = 1;
  for (const Expr& term : terms) scale = lcm(scale, split_coefficient(term).first.get_den());
  if (2 * std::ranges::count_if(terms, looks_negative) > std::ssize(terms)) scale = -scale;
  return add(mapped(terms, [&scale](const Expr& term) { return scale * term; }));
}

// Values for x and y, if the only condition gives them.
std::optional<Substitution> starting_point(const FunctionProblem& problem, const SlopeField& field) {
  const FunctionEquation equation = problem.single();
  const Substitution state = starting_state(problem, equation);
  if (problem.conditions.size() != 1 || !state.contains(equation.y[0])) return std::nullopt;
  return Substitution{{field.x, state.at(field.x)}, {field.y, state.at(equation.y[0])}};
}

std::optional<Expr> level_of(const Expr& f, const FunctionProblem& problem, const SlopeField& field) {
  if (problem.conditions.empty()) return problem.constants[0];
  const std::optional<Substitution> start = starting_point(problem, field);
  return start ? unless_refused([&] { return std::optional(substitute(f, *start)); }) : std::nullopt;
}

// What the input divides by may have cancelled.
bool has_value_at_start(const FunctionProblem& problem, const SlopeField& field, const Question& q) {
  const std::optional<Substitution> start = starting_point(problem, field);
  return !start || unless_refused([&] {
    const Expr tangent = start->at(field.y) + substitute(field.slope(), *start) * (field.x - start->at(field.x));
    return is_zero(substitute(problem.with_solution(mul(q.denominators()), {tangent}), *start), q.scope) == Truth::no;
  });
}

}  // namespace

std::optional<Candidate> dsolve_implicitly(const DifferentialEquation& q) {
  const FunctionProblem problem = q.problem();
  const std::optional<SlopeField> field = field_of(problem);
  if (!field || problem.is_linear() || !has_value_at_start(problem, *field, q)) return std::nullopt;
  require_allowed_start(problem, q);
  for (const FirstIntegralMethod method : first_integral_methods()) {
    std::optional<Candidate> answer = unless_refused([&]() -> std::optional<Candidate> {
      const std::optional<Expr> found = method(*field, q.scope);
      if (!found) return std::nullopt;
      const Expr f = in_plain_form(*found, *field);
      const std::optional<Expr> level = level_of(f, problem, *field);
      if (!level) return std::nullopt;
      const Candidate own(equation(f, *level));
      return test_implicit_solution(problem, own, q.scope).passed() ? std::optional(own) : std::nullopt;
    });
    if (!answer) continue;
    if (problem.start()) answer->remarks.note("The solution is the branch of this curve through the starting point.");
    if (!has_one_solution(problem, q.denominators(), q.scope)) mark_as_partial(*answer, problem);
    return answer;
  }
  return std::nullopt;
}

std::optional<Candidate> unless_implicit_is_plainer(const DifferentialEquation& q, std::optional<Candidate> formula) {
  const FunctionProblem problem = q.problem();
  if (!formula || problem.is_linear()) return formula;
  const Expr& value = formula->value;
  // A formula through a given point is worth its length, unless it is Cardano's, which holds on only a part of the
  // curve.
  if (problem.start() && !has_call(value, "cbrt")) return formula;
  const size_t weight = value.is_list() ? value[0].weight() : value.weight();
  const bool has_branches_of_w = has_call(value, "lambertw");  // Each gives only a piece of the curve.
  if (weight <= kHeaviestPlainFormula && !has_branches_of_w) return formula;
  std::optional<Candidate> implicit = dsolve_implicitly(q);
  return implicit && (has_branches_of_w || 2 * implicit->value.weight() < value.weight()) ? implicit : formula;
}

Check test_implicit_solution(const FunctionProblem& problem, const Candidate& answer, const Scope& scope) {
  const std::optional<SlopeField> field = field_of(problem);
  const Expr& curve = answer.value;
  if (!field || !curve.is_call("=") || !is_scalar(curve[0]) || !problem.uses_in(curve).empty() ||
      !problem.constants_in({curve[0]}).empty() || curve[1] != level_of(curve[0], problem, *field))
    return refuted();
  const auto& [m, n, x, y] = *field;
  // log(abs(u)) has the derivatives of log(u).
  const Expr f = with_logarithms(curve[0], *field, [](const Expr& u) { return log(u.is_call("abs") ? u[0] : u); });
  // No derivative sees a jump, and a curve that is written with i is not one in the plane.
  if (has_call(f, kKinks | "acot atan2 arg") || contains(curve, imaginary_unit())) return refuted();
  const Expr along = derivative(f, x);
  const Expr rise = derivative(f, y);
  if (is_zero(rise, scope) != Truth::no || is_zero(n * along - m * rise, scope) != Truth::yes) return refuted();
  Exprs finite = {f, 1 / rise, 1 / n};
  if (const std::optional<Substitution> start = starting_point(problem, *field)) {
    const auto there = unless_refused([&] { return substitute(list({rise, n, along, m}), *start).args(); });
    if (there.empty() || is_zero(there[0] * there[1], scope) != Truth::no) return refuted();
    finite.insert(finite.end(), {curve[1], 1 / there[0], 1 / there[1], there[2], there[3]});
  }
  Check check = exactly("differentiated, it gives the equation back exactly");
  check.conditions = nonzero_conditions(list(finite), list({m, n}), {x, y}, scope);
  return check;
}

}  // namespace reckon
