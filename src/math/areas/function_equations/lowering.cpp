// Nonlinear equations whose order can be lowered by one: those without y or without x, exact ones, and those that are
// homogeneous in y and its derivatives. Starting values fix the constant of each stage at once, since the next integral
// often has a closed form only then.
#include "math/areas/function_equations/differential.h"

#include "math/areas/higher_order/solution_forms.h"
#include "math/areas/solving/system.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

struct Stage {
  FunctionEquation equation;
  Exprs start;  // The place, and then y and its derivatives below the order. Or empty.
  const Scope& scope;

  Abscissa axis() const { return {equation.x, scope}; }
  // With new symbols for its unknowns, and with the last constant left for the stage after it.
  FunctionEquation lower(const Expr& x) const {
    FunctionEquation next{0, x, {}, {equation.constants.begin(), equation.constants.end() - 1}};
    while (next.y.size() < equation.order()) next.y.push_back(fresh_symbol());
    return next;
  }
};

// Along a solution. The highest derivative must be missing from e.
Expr total_derivative(const Expr& e, const FunctionEquation& equation) {
  Exprs terms = {derivative(e, equation.x)};
  for (size_t k = 0; k < equation.order(); ++k) terms.push_back(derivative(e, equation.y[k]) * equation.y[k + 1]);
  return add(terms);
}

Exprs factors_with(const Expr& f, const Expr& top) {
  Exprs factors;
  for (const auto& [factor, power] : factorization(f).factors) {
    if (power > 0 && contains(factor, top)) factors.push_back(factor);
  }
  return factors;
}

Exprs stage_solutions(const Stage& stage) {
  const FunctionEquation& equation = stage.equation;
  if (equation.order() > 1 && !as_linear(equation)) return solve_by_lowering(equation, stage.start, stage.scope);
  Exprs found = unless_refused([&] { return solve_linear_ode(equation, stage.scope); });
  if (!found.empty() || equation.order() > 1) return found;
  found = solve_first_order_ode(equation, stage.scope);
  // Such as y' = i, where a real equation has the factor 1 + y'^2.
  std::erase_if(found, [&](const Expr& formula) {
    return !contains(formula, equation.constants[0]) && contains(formula, imaginary_unit()) &&
           !contains(list({equation.f, list(stage.start)}), imaginary_unit());
  });
  return found;
}

Exprs solutions_through_start(const Stage& stage) {
  const Exprs general = stage_solutions(stage);
  if (stage.start.empty()) return general;
  const Expr& x = stage.equation.x;
  Exprs particular;
  for (const Expr& formula : general) {
    const auto fits = unless_refused([&] {
      Exprs gaps;
      for (long k = 0; k + 1 < std::ssize(stage.start); ++k)
        gaps.push_back(substitute(derivative(formula, x, k), x, stage.start[0]) - stage.start[k + 1]);
      auto all = solve_system(gaps, stage.equation.constants, stage.scope).solutions;
      std::erase_if(
          all, [&](const Substitution& fit) { return is_zero(substitute(gaps[0], fit), stage.scope) == Truth::no; });
      return all;
    });
    for (const Substitution& fit : fits) particular.push_back(tidy(substitute(formula, fit)));
  }
  return particular.empty() ? general : particular;
}

Exprs without_function(const Stage& stage) {
  const auto& [f, x, y, constants] = stage.equation;
  if (contains(f, y[0])) return {};
  Exprs start = stage.start;
  if (!start.empty()) start.erase(start.begin() + 1);
  const FunctionEquation lower{f, x, {y.begin() + 1, y.end()}, {constants.begin(), constants.end() - 1}};
  return mapped(solutions_through_start({lower, start, stage.scope}), [&stage](const Expr& slope) {
    return primitive(slope, stage.axis()) + stage.equation.constants.back();
  });
}

// From the top down, the factor of each derivative is integrated by the one below it.
std::optional<Expr> first_integral_of(Expr f, const FunctionEquation& equation, const Scope& scope) {
  Expr level = 0;
  for (size_t k = equation.order(); k > 0; --k) {
    const Expr factor = cancel(derivative(f, equation.y[k]));
    if (contains(factor, equation.y[k])) return std::nullopt;
    const Expr part = primitive(factor, {equation.y[k - 1], scope});
    level = level + part;
    f = cancel(f - total_derivative(part, equation));
    if (contains(f, equation.y[k])) return std::nullopt;
  }
  return contains(f, equation.y[0]) ? std::nullopt : std::optional(level + primitive(f, {equation.x, scope}));
}

Exprs as_exact(const Stage& stage) {
  const auto& [f, x, y, constants] = stage.equation;
  const Expr top = derivative(f, y.back());
  for (const Expr& divisor : contains(top, y.back()) ? Exprs() : Exprs{1, top, top * y[y.size() - 2]}) {
    const auto level = within(kBrief, [&] { return first_integral_of(f / divisor, stage.equation, stage.scope); });
    if (!level) continue;
    Substitution values;
    for (size_t k = 0; k < stage.start.size(); ++k) values[k == 0 ? x : y[k - 1]] = stage.start[k];
    const Expr value = values.empty() ? constants[0] : substitute(*level, values);
    const Exprs start(stage.start.begin(), stage.start.end() - (values.empty() ? 0 : 1));
    Exprs found = stage_solutions(
        {{*level - value, x, {y.begin(), y.end() - 1}, {constants.begin() + 1, constants.end()}}, start, stage.scope});
    if (!found.empty()) return found;
  }
  return {};
}

// In the unknown y'/y.
Exprs as_homogeneous(const Stage& stage) {
  const auto& [f, x, y, constants] = stage.equation;
  FunctionEquation lower = stage.lower(x);
  Substitution derivatives;
  Expr ratio = lower.y[0];
  for (size_t k = 1; k < y.size(); ++k) {
    derivatives[y[k]] = y[0] * ratio;
    ratio = total_derivative(ratio, lower) + lower.y[0] * ratio;
  }
  lower.f = mul(factors_with(substitute(f, derivatives), lower.y.back()));
  if (contains(lower.f, y[0])) return {};
  const bool has_start = stage.start.size() == 3 && stage.start[1] != 0;
  const Exprs start = has_start ? Exprs{stage.start[0], stage.start[2] / stage.start[1]} : Exprs();
  return mapped(solutions_through_start({lower, start, stage.scope}), [&stage](const Expr& rate) {
    return stage.equation.constants.back() * exp_with_powers(primitive(rate, stage.axis()), stage.equation.x);
  });
}

// In the unknown y', as a function of y.
Exprs without_variable(const Stage& stage) {
  const auto& [f, x, y, constants] = stage.equation;
  if (contains(f, x)) return {};
  FunctionEquation lower = stage.lower(y[0]);
  Substitution derivatives = {{y[1], lower.y[0]}};
  for (size_t k = 2; k < y.size(); ++k) derivatives[y[k]] = lower.y[0] * total_derivative(derivatives[y[k - 1]], lower);
  lower.f = mul(factors_with(substitute(f, derivatives), lower.y.back()));
  const Exprs start = stage.start.size() == 3 ? Exprs{stage.start[1], stage.start[2]} : Exprs();
  Exprs found;
  for (const Expr& slope : solutions_through_start({lower, start, stage.scope})) {
    const FunctionEquation last{y[1] - slope, x, {y[0], y[1]}, {constants.back()}};
    std::ranges::copy(unless_refused([&] {
                        return stage_solutions({last, {}, stage.scope});
                      }),
                      std::back_inserter(found));
    // The two signs of the slope meet at a turning point, and are one solution.
    if (!found.empty() && !start.empty() && start[1] == 0) break;
  }
  return found;
}

// Branches that differ only in the signs of their constants are one family.
Exprs distinct_families(const Exprs& branches, const Exprs& constants) {
  Exprs distinct;
  std::set<Expr> seen;
  for (const Expr& branch : branches) {
    if (seen.contains(expand_deep(branch))) continue;
    distinct.push_back(branch);
    Exprs variants = {branch};
    for (const Expr& constant : constants) {
      for (const Expr& variant : Exprs(variants)) variants.push_back(substitute(variant, constant, -constant));
    }
    for (const Expr& variant : variants) seen.insert(expand_deep(variant));
  }
  return distinct;
}

}  // namespace

Exprs solve_by_lowering(const FunctionEquation& equation, const Exprs& start, const Scope& scope) {
  if (equation.order() < 2 || as_linear(equation)) return {};
  Exprs branches;
  for (const Expr& factor : factors_with(equation.f, equation.y.back())) {
    const Stage stage{{factor, equation.x, equation.y, equation.constants}, start, scope};
    Exprs found = as_linear(stage.equation) ? stage_solutions(stage) : Exprs();
    for (const auto method : {without_function, as_exact, as_homogeneous, without_variable}) {
      if (found.empty()) found = within(kExhaustive, [&] { return method(stage); });
    }
    std::ranges::copy(found, std::back_inserter(branches));
  }
  return branches.size() > 1 ? distinct_families(branches, equation.constants) : branches;
}

}  // namespace reckon
