// A linear equation is solved from a basis of its homogeneous part, by variation of parameters. The basis is known for
// constant coefficients, for the equations of Euler, Airy and Bessel, and where the order can be lowered. Each
// formula holds on an interval.
#include "math/areas/function_equations/differential.h"

#include "math/areas/antiderivatives/jumps.h"
#include "math/areas/antiderivatives/search.h"
#include "math/areas/solving/domain.h"
#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/zero.h"
#include "math/methods/conjugate_roots.h"
#include "math/methods/eigen.h"
#include "math/methods/simplify.h"
#include "math/oracles/giac.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

// A constant of integration absorbs the sign inside a logarithm, so the bars are dropped.
Expr integral(const Expr& f, const Expr& x, const Scope& scope) {
  const auto found = find_antiderivative(with_remainders_as_floors(f), x, scope);
  if (!found) fail(Fault::unable, "The solution needs an integral with no closed form in reach.");
  return rewrite_up(made_continuous(*found, f, x, scope),
                    [](const Expr& e) { return e.is_call("log") && e[0].is_call("abs") ? log(e[0][0]) : e; });
}

Expr exp_of_integral(const Expr& f, const Expr& x, const Scope& scope) {
  return mul(mapped(terms_of(integral(f, x, scope)), [&x](const Expr& term) {
    const auto [coefficient, rest] = split_free_factor(term, x);
    return rest.is_call("log") ? pow(rest[0], coefficient) : exp(term);
  }));
}

// For the polynomial whose roots r give the solutions t^j*exp(r*t); real forms for conjugate pairs.
Exprs exponential_basis(const Expr& polynomial, const Expr& r, const Expr& t, const Scope& scope) {
  Exprs basis;
  for (const Root& root : roots_showing_i(polynomial, r, scope)) {
    const auto parts = contains(polynomial, imaginary_unit()) ? std::nullopt : parts_of_root(root.value);
    const Expr turn = parts ? parts->second : 0;
    if (looks_negative(turn)) continue;
    for (long j = 0; j < root.multiplicity; ++j) {
      const Expr rate = turn == 0 ? root.value : parts.value_or(std::pair(0, 0)).first;
      const Expr growth = pow(t, j) * (t.is_call("log") ? pow(t[0], rate) : exp(rate * t));
      if (turn == 0) basis.push_back(growth);
      if (turn != 0) basis.insert(basis.end(), {growth * cos(turn * t), growth * sin(turn * t)});
    }
  }
  return basis;
}

// y'' + p*y' + q*y = 0, where that is Airy's or Bessel's equation.
Exprs special_basis(const Expr& p, const Expr& q, const Expr& x) {
  if (const auto line = p == 0 ? slope_and_offset(-q, x) : std::nullopt) {
    const Expr z = -q / pow(call("cbrt", {line->first}), 2);
    return {call("airyai", {z}), call("airybi", {z})};
  }
  const Expr drift = cancel(p * x);
  const auto c = coefficients(cancel(q * x * x), x);
  if (contains(drift, x) || !c || c->size() != 3 || (*c)[1] != 0) return {};
  const Expr shift = (1 - drift) / 2;
  const bool modified = looks_negative((*c)[2]);
  const Exprs args = {square_root_up_to_sign(shift * shift - (*c)[0]),
                      square_root_up_to_sign(modified ? -(*c)[2] : (*c)[2]) * x};
  return {pow(x, shift) * call(modified ? "besseli" : "besselj", args),
          pow(x, shift) * call(modified ? "besselk" : "bessely", args)};
}

Exprs homogeneous_basis(const Exprs& c, const Expr& x, const Scope& scope) {
  const Expr r = fresh_symbol(0);
  if (!contains(list(c), x)) return exponential_basis(from_coefficients(c, r), r, x, scope);
  if (c.size() == 2) return {exp_of_integral(-c[0], x, scope)};
  Expr indicial;
  Expr falling = 1;
  const auto order = static_cast<long>(c.size()) - 1;
  for (long k = 0; k <= order; falling = falling * (r - k++))
    indicial = indicial + cancel(c[k] * pow(x, order - k)) * falling;
  if (!contains(indicial, x)) return exponential_basis(indicial, r, log(x), scope);
  if (c[0] == 0) {
    Exprs basis = mapped(homogeneous_basis({c.begin() + 1, c.end()}, x, scope),
                         [&x, &scope](const Expr& slope) { return integral(slope, x, scope); });
    basis.emplace_back(1);
    return basis;
  }
  return order == 2 ? special_basis(c[1], c[0], x) : Exprs();
}

// Variation of parameters. Terms that solve the homogeneous equation are left to the constants.
Expr particular_solution(const Exprs& basis, const Expr& forcing, const Expr& x, const Scope& scope) {
  if (forcing == 0) return 0;
  const size_t n = basis.size();
  Matrix wronskian(n, n);
  for (size_t i = 0; i < n * n; ++i) wronskian(i / n, i % n) = derivative(basis[i % n], x, static_cast<long>(i / n));
  const Expr whole = without_squares_of(determinant(wronskian), "sin");
  Exprs terms;
  for (size_t j = 0; j < n; ++j) {
    Matrix replaced = wronskian;
    for (size_t i = 0; i < n; ++i) replaced(i, j) = i + 1 == n ? 1 : 0;
    terms.push_back(basis[j] * integral(without_squares_of(determinant(replaced) / whole, "sin") * forcing, x, scope));
  }
  std::map<Expr, Expr> collected = collect_terms(products_to_sums(expand(add(terms))), {x});
  terms.clear();
  for (const auto& [part, coefficient] : collected) {
    if (std::ranges::count(basis, part) == 0) terms.push_back(tidy(coefficient) * part);
  }
  return add(terms);
}

}  // namespace

std::optional<LinearEquation> as_linear(const FunctionEquation& equation) {
  std::map<Expr, Expr> terms = collect_terms(expand(equation.f), equation.y);
  const Expr top = terms[equation.y.back()];
  if (top == 0) return std::nullopt;
  LinearEquation linear{mapped(equation.y, [&](const Expr& y) { return cancel(terms[y] / top); }),
                        cancel(-terms[1] / top)};
  return terms.size() == equation.y.size() + 1 ? std::optional(linear) : std::nullopt;
}

Exprs solve_linear_ode(const FunctionEquation& equation, const Scope& scope) {
  const auto linear = as_linear(equation);
  const Exprs basis = linear ? homogeneous_basis(linear->c, equation.x, scope) : Exprs();
  if (!linear || basis.size() != equation.order()) return {};
  Exprs terms = {particular_solution(basis, linear->forcing, equation.x, scope)};
  for (size_t i = 0; i < basis.size(); ++i) terms.push_back(equation.constants[i] * basis[i]);
  return {add(terms)};
}

Exprs solve_first_order_ode(const FunctionEquation& equation, const Scope& scope) {
  const auto& [f, x, y, constants] = equation;
  if (equation.order() > 1 && !contains(f, y[0])) {
    const Exprs slopes =
        solve_first_order_ode({f, x, {y.begin() + 1, y.end()}, {constants.begin(), constants.end() - 1}}, scope);
    return mapped(slopes, [&equation, &scope](const Expr& slope) {
      return integral(slope, equation.x, scope) + equation.constants.back();
    });
  }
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

Exprs solve_linear_system(const Expr& a, const Exprs& forcing, const Expr& x, const Exprs& constants,
                          const Scope& scope) {
  const Matrix flow = matrix_exponential(Matrix(a), x, scope);
  const Matrix pulled = flow.map([&x](const Expr& e) { return substitute(e, x, -x); }) * Matrix::column(forcing);
  Exprs weights = constants;
  for (size_t i = 0; i < weights.size(); ++i) weights[i] = weights[i] + integral(pulled(i, 0), x, scope);
  return mapped((flow * Matrix::column(weights)).entries(), products_to_sums);
}

}  // namespace reckon
