// Reduction of order. If L = M*R, the solutions of L are those of R, and one of R(y) = m for each solution m of M. A
// solution that is a polynomial, a power or an exponential gives a factor R. One of the adjoint is an integrating
// factor, which makes L exact: D*R.
#include "math/areas/higher_order/linear.h"

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr long kHighestGuessedDegree = 8;  // Each degree adds an unknown, and textbooks stay below it.

// The polynomial in s whose roots make the expression 0 for all x.
Expr common_part(const Expr& e, const Expr& x) {
  Expr common = 0;
  for (const auto& term : collect_terms(numerator_and_denominator(e).first, {x}))
    common = polynomial_gcd(common, term.second);
  return common;
}

Exprs right_factor(const Exprs& c, const Abscissa& axis) {
  const Expr& x = axis.x;
  // Kovacic's algorithm has found each such factor already.
  if (c.size() == 3 && is_rational_function(c[0], x) && is_rational_function(c[1], x)) return {};
  const Expr s = fresh_symbol(0);
  if (const Expr rates = common_part(from_coefficients(c, s), x); contains(rates, s))
    return monic(*coefficients(rates, s));
  for (const auto& [factor, power] : factorization(common_part(on_power(c, x, s, x), x)).factors) {
    if (const auto line = slope_and_offset(factor, s)) return {cancel(line->second / line->first) / x, 1};
  }
  const Exprs found = polynomial_solutions(c, kHighestGuessedDegree, axis);
  return found.empty() ? Exprs() : Exprs{cancel(-derivative(found[0], x) / found[0]), 1};
}

Exprs with_forced_solutions(const Exprs& factor, const Exprs& forcings, const Abscissa& axis) {
  const Exprs own = forcings.empty() ? Exprs() : homogeneous_basis(factor, axis);
  Exprs basis = own;
  for (const Expr& forcing : own.empty() ? Exprs() : forcings) {
    const Expr solution = within(kBrief, [&] { return forced_solution(factor, own, forcing, axis); });
    if (solution == 0) return {};
    basis.push_back(plain_solution(solution, axis));
  }
  return basis;
}

}  // namespace

Exprs basis_by_factor(const Exprs& c, const Abscissa& axis) {
  const Exprs factor = right_factor(c, axis);
  if (factor.empty() || factor.size() == c.size()) return {};
  return with_forced_solutions(factor, homogeneous_basis(right_quotient(c, factor, axis.x), axis), axis);
}

Exprs basis_by_first_integral(const Exprs& c, const Abscissa& axis) {
  const Expr& x = axis.x;
  const Exprs whole = without_denominators(c);
  const Exprs factor = right_factor(monic(adjoint(whole, x)), axis);
  const Exprs multipliers = factor.empty() ? Exprs() : homogeneous_basis(factor, axis);
  if (multipliers.empty()) return {};
  Exprs inner(c.size());
  for (size_t k = c.size() - 1; k > 0; --k) inner[k - 1] = multipliers[0] * whole[k] - derivative(inner[k], x);
  inner.pop_back();
  return with_forced_solutions(monic(inner), {1 / inner.back()}, axis);
}

// The products of the solutions of u'' = r*u solve z''' = 4*r*z' + 2*r'*z.
Exprs basis_of_products(const Exprs& c, const Abscissa& axis) {
  if (c.size() != 4 || c[2] != 0 || cancel(2 * c[0] - derivative(c[1], axis.x)) != 0) return {};
  const Exprs u = homogeneous_basis({cancel(c[1] / 4), 0, 1}, axis);
  return u.empty() ? u : Exprs{u[0] * u[0], u[0] * u[1], u[1] * u[1]};
}

}  // namespace reckon
