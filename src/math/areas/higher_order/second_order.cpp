// y'' + p*y' + q*y = 0 with rational coefficients has the normal form u'' = r*u, where y = u*exp(-integral(p)/2). Its
// Wronskian is constant, so one solution u gives the other as u*integral(1/u^2), and the product z of two gives both
// as sqrt(z)*exp(k*integral(1/z)) for two opposite constants k. Special functions are the last resort.
#include "math/areas/higher_order/second_order.h"

#include "math/areas/higher_order/linear.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

Expr written_out(const ExponentialSolution& u, const NormalForm& form) {
  return growth_at_rate(u.rate + form.drift, form.axis) * u.polynomial;
}

Exprs real_and_imaginary_solutions(const ExponentialSolution& u, const NormalForm& form) {
  const auto [rate, turning] = formal_parts(u.rate);
  const auto [a, b] = formal_parts(u.polynomial);
  const Expr size = growth_at_rate(rate + form.drift, form.axis);
  const Expr angle = primitive(turning, form.axis);
  return {size * (a * cos(angle) - b * sin(angle)), size * (a * sin(angle) + b * cos(angle))};
}

// The zeros of the polynomial p at ordinary points leave no logarithm. So one step of Hermite's reduction takes them
// out of the integral.
Expr companion_of(const ExponentialSolution& u, const NormalForm& form) {
  const Expr& x = form.axis.x;
  const Expr singular = numerator_and_denominator(form.r).second;
  Expr p = 1;
  for (const auto& [factor, power] : factorization(u.polynomial).factors) {
    if (contains(factor, x) && divide(singular, factor, x).second != 0) p = p * pow(factor, power);
  }
  const Expr rate = cancel(u.rate + derivative(u.polynomial, x) / u.polynomial - derivative(p, x) / p);
  const Expr weight = growth_at_rate(-2 * rate, form.axis);
  const Expr outside = p == 1 ? 0 : -inverse_modulo(derivative(p, x), p, x) / p;
  const Expr left = by_functions(weight * (1 / (p * p) - derivative(outside, x) + 2 * rate * outside), form.axis);
  return growth_at_rate(rate + form.drift, form.axis) * p * (weight * outside + primitive(left, form.axis));
}

Exprs basis_from_product(const Expr& z, const NormalForm& form) {
  const Expr& x = form.axis.x;
  const Expr rate = cancel(derivative(z, x) / (2 * z));
  const Expr k = root_showing_i(z * z * (form.r - derivative(rate, x) - rate * rate), form.axis.scope);
  if (contains(k, x)) return {};
  const Expr size = growth_at_rate(rate + form.drift, form.axis);
  const Expr phase = primitive(by_functions(1 / z, form.axis), form.axis);
  if (k == 0) return {size, size * phase};
  if (const Expr turn = k / imaginary_unit(); !contains(turn, imaginary_unit()))
    return {size * cos(turn * phase), size * sin(turn * phase)};
  return {size * exp_with_powers(k * phase, x), size * exp_with_powers(-k * phase, x)};
}

Exprs independent_pair(Exprs known, const Exprs& candidates, const Abscissa& axis) {
  for (const Expr& candidate : candidates) {
    if (known.empty() || are_independent(known[0], candidate, axis)) known.push_back(candidate);
    if (known.size() == 2) return known;
  }
  return {};
}

Exprs basis_of_normal_form(const NormalForm& form) {
  const auto found = within(kThorough, [&] { return exponential_solutions(form); });
  const bool is_real = !contains(list({form.r, form.drift}), imaginary_unit());
  Exprs known;
  for (const ExponentialSolution& u : found) {
    if (is_real && contains(list({u.rate, u.polynomial}), imaginary_unit()))
      return real_and_imaginary_solutions(u, form);
    known.push_back(written_out(u, form));
  }
  if (known.size() == 2) return known;
  if (known.size() == 1) {
    if (const auto other = within(kBrief, [&] { return std::optional(companion_of(found[0], form)); }))
      return {known[0], *other};
  }
  const auto product = known.empty() ? within(kThorough, [&] { return product_of_solutions(form); }) : std::nullopt;
  const auto from_product = [&] {
    return product ? within(kBrief, [&] { return basis_from_product(product->first * product->second, form); })
                   : Exprs();
  };
  // The root of a polynomial factor would branch where the solutions do not.
  const bool is_plain = product && !contains(product->second, form.axis.x);
  Exprs basis = is_plain ? from_product() : Exprs();
  if (basis.empty()) basis = independent_pair(known, hypergeometric_candidates(form), form.axis);
  return basis.empty() && !is_plain ? from_product() : basis;
}

}  // namespace

Exprs basis_for_rational_coefficients(const Exprs& c, const Abscissa& axis) {
  if (c.size() != 3 || !is_rational_function(c[0], axis.x) || !is_rational_function(c[1], axis.x)) return {};
  const Expr drift = -c[1] / 2;
  return mapped(basis_of_normal_form({-gauged(c, drift, axis.x)[0], drift, axis}),
                [&axis](const Expr& solution) { return plain_solution(solution, axis); });
}

Exprs second_order_basis(const Expr& p, const Expr& q, const Expr& x, const Scope& scope,
                         const std::optional<Expr>& start) {
  return homogeneous_basis({cancel(q), cancel(p), 1}, {x, scope, start});
}

}  // namespace reckon
