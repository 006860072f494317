// Hands a single equation to the methods for its kind. Each formula holds on an interval.
#include "math/areas/function_equations/differential.h"

#include "math/areas/higher_order/linear.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/oracles/giac.h"
#include "math/term/functions.h"

namespace reckon {

std::optional<LinearEquation> as_linear(const FunctionEquation& equation) {
  std::map<Expr, Expr> terms = collect_terms(expand(equation.f), equation.y);
  const Expr top = terms[equation.y.back()];
  if (top == 0) return std::nullopt;
  LinearEquation linear{mapped(equation.y, [&](const Expr& y) { return cancel(terms[y] / top); }),
                        cancel(-terms[1] / top)};
  return terms.size() == equation.y.size() + 1 ? std::optional(linear) : std::nullopt;
}

Exprs solve_linear_ode_from(const std::optional<Expr>& start, const FunctionEquation& equation, const Scope& scope) {
  const Abscissa axis{equation.x, scope, start};
  const auto linear = as_linear(equation);
  const Exprs basis = linear ? homogeneous_basis(linear->c, axis) : Exprs();
  if (!linear || basis.size() != equation.order()) return {};
  Exprs terms = {forced_solution(linear->c, basis, linear->forcing, axis)};
  for (size_t i = 0; i < basis.size(); ++i) terms.push_back(equation.constants[i] * basis[i]);
  return {add(terms)};
}

Exprs solve_linear_ode(const FunctionEquation& equation, const Scope& scope) {
  return solve_linear_ode_from(std::nullopt, equation, scope);
}

Exprs solve_first_order_ode(const FunctionEquation& equation, const Scope& scope) {
  const auto& [f, x, y, constants] = equation;
  const auto line = equation.order() == 1 ? slope_and_offset(f, y[1]) : std::nullopt;
  return line ? first_order_formulas({line->second, line->first, x, y[0]}, constants[0], scope) : Exprs();
}

Exprs solve_ode_by_giac(const FunctionEquation& equation) {
  if (has_call(equation.f, kSteps | "min max mod")) return {};  // Giac takes no heed of where a step lies.
  const Expr y = fresh_symbol();
  Substitution derivatives;
  for (const Expr& symbol : equation.y) {
    const auto order = static_cast<long>(derivatives.size());
    derivatives[symbol] =
        order == 0 ? y
                   : Expr::node(Kind::call, {Expr::node(Kind::call, {y, equation.x}, "of"), equation.x, order}, "diff");
  }
  const auto found = ask_giac(
      kThorough, "desolve", {reckon::equation(substitute(equation.f, derivatives), 0), equation.x, y}, {equation.x, y});
  if (!found || contains(*found, y) || contains(*found, Expr::constant("undefined"))) return {};
  Substitution constants;
  for (const Expr& symbol : symbols_of(*found)) {
    if (symbol.name().starts_with("c_") && constants.size() < equation.constants.size())
      constants.emplace(symbol, equation.constants[constants.size()]);
  }
  const Expr renamed = substitute(*found, constants);
  return renamed.is_list() ? renamed.args() : Exprs{renamed};
}

}  // namespace reckon
