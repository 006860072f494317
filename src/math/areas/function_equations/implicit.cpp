// Where F_y is not 0, the implicit function theorem makes each level curve of F the graph of a function, with the slope
// -F_x/F_y. So the curves are solutions if that slope satisfies the equation at each point of the plane.
#include "math/areas/function_equations/implicit.h"

#include "math/areas/higher_order/contiguity.h"
#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/methods/conditions.h"
#include "math/term/derivative.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

constexpr size_t kSamplesOfPlane = 16;
constexpr int kFewestAgreeing = 4;

// For a positive u, a power of u^k*v is that of u^k times that of v.
Expr with_positive_factor_outside(const Expr& e, const Expr& u) {
  constexpr long kHighestCount = 3;
  return rewrite_up(e, [&u](const Expr& part) {
    const bool is_bars = part.is_call("abs");
    if (!is_bars && (!part.is(Kind::pow) || part[1].is_integer() || !part[0].has_symbols())) return part;
    std::pair<long, Expr> best = {0, factored(part[0])};
    for (long k = -kHighestCount; k <= kHighestCount; ++k) {
      if (const Expr rest = factored(part[0] / pow(u, k)); rest.weight() < best.second.weight()) best = {k, rest};
    }
    const auto& [count, rest] = best;
    if (count == 0) return part;
    return is_bars ? pow(u, count) * abs(rest) : pow(u, count * part[1]) * pow(rest, part[1]);
  });
}

Expr with_assumed_signs(Expr e, const Scope& scope) {
  Substitution symbols;
  for (const Expr& assumed : scope.assumptions) {
    if (!assumed.is_among("< >") || assumed[1] != 0) continue;
    const Expr& u = assumed[0];
    const bool is_positive = assumed.is_call(">");
    if (u.is(Kind::symbol)) {
      symbols[u] = Expr::symbol(u.name(), u.facts() | (is_positive ? kPositive : kNegative));
    } else {
      e = with_positive_factor_outside(e, is_positive ? u : expand(-u));
    }
  }
  return substitute(e, symbols);
}

// The usual samples keep to one part of a region that conditions bound. These lie in each quadrant, near and far.
std::vector<Substitution> samples_on_grid(Substitution values, const Expr& x, const Expr& y, const Scope& scope) {
  const Exprs places = {rational(3, 11),  rational(-4, 13), rational(17, 7),
                        rational(-19, 9), rational(71, 5),  rational(-79, 6)};
  std::vector<Substitution> samples;
  for (const Expr& across : places) {
    for (const Expr& up : places) {
      values[x] = across;
      values[y] = up * rational(9, 7);
      if (is_allowed(values, scope)) samples.push_back(values);
    }
  }
  return samples;
}

Check check_vanishes_in_plane(const Expr& residue, const Expr& x, const Expr& y, const Scope& scope) {
  const Expr reduced = with_fewest_special_functions(with_assumed_signs(residue, scope), x);
  const Truth zero = is_zero(reduced, scope);
  if (zero != Truth::unknown)
    return exactly_if(zero == Truth::yes, "differentiated, it gives the equation back exactly");
  // A root of a sum may change its branch far from the usual samples.
  const bool has_far_hinge = any_part(residue, [&](const Expr& e) {
    const bool is_hinge = e.is_call("abs") || (e.is(Kind::pow) && !e[1].is_integer());
    return is_hinge && e[0].size() > 0 && (contains(e[0], x) || contains(e[0], y));
  });
  std::vector<Substitution> samples = sample_values(symbols_of(residue), kSamplesOfPlane, scope);
  if (!samples.empty()) std::ranges::copy(samples_on_grid(samples[0], x, y, scope), std::back_inserter(samples));
  if (has_far_hinge) std::ranges::copy(samples_at_all_scales(symbols_of(residue), scope), std::back_inserter(samples));
  int agreed = 0;
  for (const Substitution& sample : samples) {
    const Truth same = agree([&] { return std::pair(enclose(residue, to_point(sample)), Ball(0)); });
    if (same == Truth::no) return refuted();
    agreed += same == Truth::yes ? 1 : 0;
  }
  return tested_if(agreed >= kFewestAgreeing,
                   fmt::format("differentiated, it gives the equation back to 30 digits at {} points", agreed));
}

// With bars or roots, a function may be flat on a part of the plane only.
bool rises_at_each_sample(const Expr& rise, const Scope& scope) {
  if (is_zero(rise, scope) != Truth::no) return false;
  if (!any_part(rise, has_branches)) return true;
  return std::ranges::none_of(sample_values(symbols_of(rise), kSamplesOfPlane, scope), [&](const Substitution& sample) {
    return agree([&] { return std::pair(enclose(rise, to_point(sample)), Ball(0)); }) == Truth::yes;
  });
}

}  // namespace

std::optional<Expr> plain_unknown(const FunctionProblem& problem) {
  if (problem.stepwise || problem.functions.size() > 1 || problem.order() != 1) return std::nullopt;
  const Expr y = Expr::symbol(problem.functions[0].name());
  return contains(list({list(problem.equations), list(problem.conditions)}), y) ? std::nullopt : std::optional(y);
}

std::optional<Substitution> starting_point(const FunctionProblem& problem, const Expr& y) {
  const FunctionEquation equation = problem.single();
  const Substitution state = starting_state(problem, equation);
  if (problem.conditions.size() != 1 || !state.contains(equation.y[0])) return std::nullopt;
  return Substitution{{problem.x, state.at(problem.x)}, {y, state.at(equation.y[0])}};
}

Check check_level_curve(const FunctionProblem& problem, const Expr& curve, const Scope& scope) {
  const std::optional<Expr> unknown = plain_unknown(problem);
  if (!unknown || !curve.is_call("=") || !is_scalar(curve[0]) || !problem.uses_in(curve).empty() ||
      !problem.constants_in({curve[0]}).empty())
    return refuted();
  const Expr& x = problem.x;
  const Expr& y = *unknown;
  const std::optional<Substitution> start = starting_point(problem, y);
  const auto at_start = [&start](const Expr& e) {
    return start ? unless_refused([&] { return std::optional(substitute(e, *start)); }) : std::nullopt;
  };
  if (curve[1] != (problem.conditions.empty() ? problem.constants[0] : at_start(curve[0]))) return refuted();
  // No derivative sees a step, and a curve that is written with i is not one in the plane.
  if (has_call(curve[0], kSteps | "mod min max acot atan2 arg") || contains(curve, imaginary_unit())) return refuted();
  const Expr f = rewrite_up(curve[0], [](const Expr& e) {
    return e.is_call("log") && e[0].is_call("abs") && e[0][0].known(kReal) ? log(pow(e[0][0], 2)) / 2 : e;
  });
  const Expr along = derivative(f, x);
  const Expr rise = derivative(f, y);
  if (!rises_at_each_sample(rise, scope)) return refuted();
  const FunctionEquation equation = problem.single();
  const Expr& p = equation.y[1];
  const Expr given = substitute(equation.f, equation.y[0], y);
  const bool is_of_first_degree = is_polynomial(given, p) && !contains(derivative(given, p), p);
  const Expr m = is_of_first_degree ? substitute(given, p, 0) : given;
  const Expr n = is_of_first_degree ? derivative(given, p) : 1;
  Check check = check_vanishes_in_plane(
      is_of_first_degree ? n * along - m * rise : substitute(given, p, factored(-along / rise)), x, y, scope);
  Exprs finite = {f, 1 / rise, 1 / n};
  if (start && check.passed()) {
    const std::optional<Expr> there = at_start(list({rise, n, along, substitute(m, p, -along / rise)}));
    if (!there || is_zero((*there)[0] * (*there)[1], scope) != Truth::no) return refuted();
    const Expr slope = (*there)[2] / (*there)[0];
    if (!slope.has_symbols() && !enclose(slope).may_be_real()) return refuted();
    finite.insert(finite.end(), {curve[1], 1 / (*there)[0], 1 / (*there)[1], (*there)[2], (*there)[3]});
  }
  if (check.passed()) check.conditions = nonzero_conditions(list(finite), list({m, n}), {x, y}, scope);
  return check;
}

Check test_implicit_solution(const FunctionProblem& problem, const Candidate& answer, const Scope& scope) {
  const Scope inside = scope.assuming(answer.conditions);
  Check check = exactly("");
  Exprs conditions;
  bool has_curve = false;
  for (const Expr& row : answer.value.is_list() ? answer.value.args() : Exprs{answer.value}) {
    const std::vector<Exprs> formula = row.is_list() ? std::vector<Exprs>() : problem.solutions_in(row);
    const Check own =
        formula.empty() ? check_level_curve(problem, row, inside) : check_solution(problem, formula[0], inside);
    if (!own.passed()) return refuted();
    has_curve = has_curve || formula.empty();
    std::ranges::copy(own.conditions, std::back_inserter(conditions));
    check = weaker(own, check);
  }
  check.conditions = std::move(conditions);
  return has_curve ? check : refuted();
}

}  // namespace reckon
