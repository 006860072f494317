// exp(n*atanh(t)) is (1 + t)^(n/2)/(1 - t)^(n/2). With t = 1/u that covers acoth(u), and with t = i*u also atan(u).
//
// Other roots are mostly of products of t, 1 + t and 1 - t too. All are joined into one power of each, which differs
// from the integrand by a factor whose derivative is 0.
#include <algorithm>

#include "math/arith/polynomial.h"
#include "math/integrands/transcendental/steps.h"
#include "math/term/derivative.h"

namespace reckon::transcendental {
namespace {

using Exponents = std::array<Expr, 3>;  // Of t, 1 + t and 1 - t.

Exponents places(const Expr& t) { return {t, 1 + t, 1 - t}; }

// Adds those of a power of a rational function. Gives the rest of its base.
Expr take_exponents(const Expr& base, const Expr& exponent, const Expr& t, Exponents& total) {
  const Factorization parts = factorization(base);
  Exprs rest = {parts.unit};
  const Exponents lines = places(t);
  for (const auto& [factor, count] : parts.factors) {
    const auto* same = std::ranges::find_if(lines, [&f = factor](const Expr& e) { return e == f || e == -f; });
    if (same != lines.end()) total.at(same - lines.begin()) = total.at(same - lines.begin()) + count * exponent;
    rest.push_back(pow(same == lines.end() ? factor : factor / *same == 1 ? 1 : -1, count));
  }
  return mul(rest);
}

// A root that 1 + t and 1 - t share is that of 1 - t^2.
Expr product_with(const Exponents& e, const Expr& t) {
  const Expr excess = e[1] - e[2];
  if (e[1].is_integer() || !excess.is_integer()) return pow(t, e[0]) * pow(1 + t, e[1]) * pow(1 - t, e[2]);
  const bool rises = excess.value() > 0;
  return pow(t, e[0]) * pow(1 - t * t, rises ? e[2] : e[1]) * pow(rises ? 1 + t : 1 - t, rises ? excess : -excess);
}

}  // namespace

std::optional<Expr> by_inverse_exponential(const Expr& f, const Expr& x, Integrator& integrator) {
  const auto [amplitude, power] = split_factors(f, [&x](const Expr& factor) { return is_algebraic(factor, x); });
  if (!power.is_exp()) return std::nullopt;
  const auto [offset, scale, inverse] = affine(power[1], x);
  if (!inverse.is_among("atanh acoth atan acot")) return std::nullopt;
  const Expr unit = inverse.is_among("atan acot") ? imaginary_unit() : Expr(1);
  const Expr value = unit * (inverse.is_among("acoth acot") ? 1 / inverse[0] : inverse[0]);
  const Expr half = scale / (2 * unit);
  const auto is_compound_root = [&x](const Expr& e) { return is_radical(e, x) && !as_line(e[0], x); };
  if (half.is_integer() && unit == 1 && std::ranges::none_of(factors_of(amplitude), is_compound_root))
    return integrator.integral(exp(offset) * amplitude * pow(factored((1 + value) / (1 - value)), half), x);
  const Expr t = fresh_symbol(value.known(kReal) ? kReal : 0);
  const std::optional<Expr> solved = solved_for(x, value / unit, t);
  if (!solved) return integrator.integral(exp(offset) * amplitude * pow(1 + value, half) / pow(1 - value, half), x);
  const Expr x_of_t = substitute(*solved, t, t / unit);
  Exponents exponents = {0, half, -half};
  Exprs others = {compact(derivative(x_of_t, t))};
  Exprs roots;  // Those that are joined.
  Exponents of_roots = exponents;
  for (const Expr& factor : factors_of(amplitude)) {
    const auto [base, exponent] = base_and_exponent(factor);
    const Expr moved = substitute(base, x, x_of_t);
    Exponents own;
    const Expr rest = is_rational_function(moved, t) ? take_exponents(moved, exponent, t, own) : moved;
    if (!exponent.is_integer() && contains(rest, t)) {
      others.push_back(pow(moved, exponent));
      continue;
    }
    for (size_t k = 0; k < own.size(); ++k) {
      exponents.at(k) = exponents.at(k) + own.at(k);
      if (!exponent.is_integer()) of_roots.at(k) = of_roots.at(k) + own.at(k);
    }
    (exponent.is_integer() ? others : roots).push_back(exponent.is_integer() ? pow(rest, exponent) : factor);
  }
  const Expr joined = product_with(exponents, t);
  const std::optional<Expr> found = integrator.integral(joined * mul(others), t);
  if (!found) return std::nullopt;

  // The joined roots, with the same choice of 1 - t^2.
  const Expr model = product_with(of_roots, t);
  const Expr written =
      (2 * half).is_integer() ? substitute(product_with({0, half, -half}, t), t, value) * exp(offset) : power;
  const Expr constant = roots.empty() ? exp(offset) : written * mul(roots) / substitute(model, t, value);
  const auto shown = [&](const Expr& sum) {
    return add(mapped(spread(sum, t), [&](const Expr& term) { return restored(term, t, value); }));
  };
  // A term with the integrand's own roots can be written with its own exponential.
  Exprs multiples;
  Exprs remaining;
  for (const Expr& term : spread(*found, t)) {
    const Expr ratio = term / model;
    (is_rational_function(ratio, t) ? multiples : remaining).push_back(is_rational_function(ratio, t) ? ratio : term);
  }
  const Expr multiple = restored(factored(add(multiples)), t, value);
  const Expr rest = scaled(constant, shown(add(remaining)), x);
  Exprs forms = {scaled(constant, shown(*found), x), written * mul(roots) * multiple + rest};
  if (!roots.empty() || !half.is_number()) forms.push_back(power * mul(roots) * multiple + rest);
  const bool is_real = !contains(f, imaginary_unit()) && unit != 1 && remaining.empty();
  return is_real ? power * mul(roots) * factored(multiple) : briefest(forms);
}

}  // namespace reckon::transcendental
