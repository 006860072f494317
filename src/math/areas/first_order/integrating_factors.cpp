// With D = n*d/dx - m*d/dy, the factor exp(L) makes m*dx + n*dy exact if D(L) = m_y - n_x. That is linear in L, so the
// weights in L = a*log(u) + b*log(v) + ... come from linear algebra. Prelle and Singer showed that where a polynomial
// equation has an elementary first integral, it is enough to take its invariant curves for u and v.
#include "math/areas/first_order/probes.h"
#include "math/areas/first_order/search.h"
#include "math/areas/first_order/shapes.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/term/derivative.h"

namespace reckon::first_order {
namespace {

constexpr long kDegreeOfPolynomialFactor = 6;  // The work grows as its sixth power.

Expr divergence(const SlopeField& field) { return derivative(field.m, field.y) - derivative(field.n, field.x); }

Expr along(const SlopeField& field, const Expr& e) {
  return field.n * derivative(e, field.x) - field.m * derivative(e, field.y);
}

SlopeField in_lowest_terms(const SlopeField& field) {
  const auto [above, below] = numerator_and_denominator(field.slope());
  return {-above, below, field.x, field.y};
}

Expr as_integrand(const Expr& e) { return lighter(lighter(e, factored(e)), expand(e)); }

// How much stands in the way of integrating in x.
size_t hardness(const Expr& e, const Expr& x) {
  size_t total = 0;
  for (const Expr& part : parts_where(e, [&x](const Expr& p) { return !is_polynomial(p, x); })) {
    if (part.is(Kind::add) || part.is(Kind::mul)) continue;
    const bool is_algebraic = part.is(Kind::pow) && !contains(part[1], x);
    const Exprs inner =
        coefficients(part[is_algebraic || part.is(Kind::call) ? 0 : 1], x).value_or(Exprs(part.weight()));
    total += inner.size() * inner.size();
  }
  return total;
}

Expr potential_by_x_first(const SlopeField& exact, FieldSearch& search) {
  const auto& [m, n, x, y] = exact;
  const Expr part = search.integral(m, x);
  return part + search.integral(freed_of(n - derivative(part, y), x), y);
}

// The logarithms of what the slope is built from, and some exponents. Those free of y are left to the factor in x.
Exprs visible_logarithms(const SlopeField& field) {
  const auto& [m, n, x, y] = field;
  std::set<Expr> bases = {y};
  const auto take_factors = [&bases](const Expr& e) {
    for (const auto& entry : factorization(e).factors)
      bases.insert(entry.first.is_exp() ? entry.first : base_and_exponent(entry.first).first);
  };
  take_factors(field.slope());
  Exprs exponents = {y, 1 / y, y * y, x * y, y / x, x / y};
  for (const Expr& kernel : kernels_of(field)) {
    if (kernel.is_among(kCircular)) bases.insert({sin(kernel[0]), cos(kernel[0])});
    if (kernel.is_exp()) exponents.push_back(kernel[1]);
    if (kernel.is(Kind::pow) || kernel.is_call("log")) take_factors(kernel[0]);
    if (kernel.is_call("log")) bases.insert(kernel);
  }
  for (const Expr& solution : simple_solutions(field)) bases.insert(y - solution);
  for (const Expr& line : invariant_curves(field, 1)) bases.insert(line);
  std::erase_if(bases, [](const Expr& base) { return base.is_exp(); });
  Exprs logarithms(bases.begin(), bases.end());
  std::ranges::stable_sort(logarithms, {}, &Expr::weight);
  logarithms.push_back(x * x + y * y);
  logarithms = mapped(logarithms, [](const Expr& u) { return log(u); });
  logarithms.insert(logarithms.end(), exponents.begin(), exponents.end());
  std::erase_if(logarithms, [&field](const Expr& e) { return !contains(e, field.y); });
  return logarithms;
}

// A factor g(x)*exp(L) of dy - f*dx needs L_x + f*L_y + f_y to be free of y, and it is then -g'/g. Where that holds
// without f_y, L + log(g) is a first integral itself.
std::optional<Expr> with_factor_from(const Exprs& logarithms, const SlopeField& field, FieldSearch& search) {
  const Expr& x = field.x;
  const Expr& y = field.y;
  const Expr f = field.slope();
  const Expr rise = derivative(f, y);
  const Expr f_name = fresh_symbol();
  const Expr rise_name = fresh_symbol();
  Ansatz ansatz{{derivative(rise, y)}, {{f_name, f}, {rise_name, rise}}, x, y};
  for (const Expr& l : logarithms) {
    const Expr l_y = derivative(l, y);
    ansatz.columns.push_back(derivative(l_y, x) + f_name * derivative(l_y, y) + rise_name * l_y);
  }
  return from_dependence(ansatz, search.scope, [&](const Exprs& weights) -> std::optional<Expr> {
    const bool is_factor = weights[0] != 0;
    const Expr l = combination({weights.begin() + 1, weights.end()}, logarithms) / (is_factor ? weights[0] : 1);
    if (search.has_given_up() || seems_zero(derivative(l, y))) return std::nullopt;
    const Expr rate = freed_of(derivative(l, x) + f * derivative(l, y) + (is_factor ? rise : 0), y);
    const Expr whole = l - search.integral(rate, x);
    return is_factor ? potential({-f, 1, x, y}, exp_of_sum(whole, {x, y}), search) : whole;
  });
}

}  // namespace

Expr potential(const SlopeField& field, const Expr& given, FieldSearch& search) {
  // Each root in the factor takes the sign that it has in the equation, which costs only a constant.
  const Exprs kernels = kernels_of(field);
  const Expr factor = mul(mapped(factors_of(given), [&kernels](const Expr& e) {
    if (!e.is(Kind::pow) || e[1].is_integer()) return e;
    const auto is_opposite = [&e](const Expr& k) { return k.is(Kind::pow) && expand(k[0] + e[0]) == 0; };
    const auto root = std::ranges::find_if(kernels, is_opposite);
    return root == kernels.end() ? e : pow((*root)[0], e[1]);
  }));
  SlopeField exact{as_integrand(factor * field.m), as_integrand(factor * field.n), field.x, field.y};
  if (hardness(exact.n, exact.y) < hardness(exact.m, exact.x)) exact = exact.swapped();
  const auto first = unless_refused([&] { return std::optional(potential_by_x_first(exact, search)); });
  return first ? *first : potential_by_x_first(exact.swapped(), search);
}

std::optional<Expr> by_exactness(const SlopeField& field, FieldSearch& search) {
  return seems_zero(divergence(field)) ? std::optional(potential(field, 1, search)) : std::nullopt;
}

// A factor g(z) needs (m_y - n_x)/D(z) to be a function of z, and it is then g'/g.
std::optional<Expr> by_factor_of_one_argument(const SlopeField& field, FieldSearch& search) {
  const Expr& x = field.x;
  const Expr& y = field.y;
  const Expr z = fresh_symbol();
  struct Argument {
    Expr value;
    Expr replaced;
    Expr replacement;
  };
  const std::vector<Argument> arguments = {{x, x, z},         {y, y, z},         {x * y, y, z / x},
                                           {x + y, y, z - x}, {y - x, y, z + x}, {x * x + y * y, y, sqrt(z - x * x)}};
  std::vector<SlopeField> forms = {field};
  if (const SlopeField lowest = in_lowest_terms(field); lowest.n != field.n) forms.push_back(lowest);
  for (const SlopeField& form : forms) {
    const Expr excess = divergence(form);
    for (const auto& [value, replaced, replacement] : arguments) {
      const Expr speed = along(form, value);
      if (speed == 0) continue;
      const Expr rate = excess / speed;
      if (!seems_zero(along({derivative(value, x), derivative(value, y), x, y}, rate))) continue;
      const Expr in_z = freed_of(substitute(rate, replaced, replacement), replaced == x ? y : x);
      return potential(form, substitute(search.exp_of_integral(in_z, z), z, value), search);
    }
  }
  return std::nullopt;
}

std::optional<Expr> by_factor_of_visible_parts(const SlopeField& field, FieldSearch& search) {
  return with_factor_from(visible_logarithms(field), field, search);
}

std::optional<Expr> by_factor_of_invariant_curves(const SlopeField& field, FieldSearch& search) {
  const Exprs curves = invariant_curves(field, 2);
  if (curves.empty()) return std::nullopt;
  for (const SlopeField& form : {field, field.swapped()}) {
    Exprs logarithms = mapped(curves, [](const Expr& curve) { return log(curve); });
    std::ranges::copy(visible_logarithms(form), std::back_inserter(logarithms));
    // Where invariant curves have merged, an exponential takes the place of one of them.
    for (const Expr& curve : curves) logarithms.insert(logarithms.end(), {1 / curve, form.x / curve, form.y / curve});
    if (auto found = with_factor_from(logarithms, form, search)) return found;
  }
  return std::nullopt;
}

// A factor w^k needs k*D(w) = (m_y - n_x)*w, which is linear in the polynomial w. Its curves need not be found.
std::optional<Expr> by_polynomial_factor(const SlopeField& field, FieldSearch& search) {
  const SlopeField lowest = in_lowest_terms(field);
  const Expr& x = field.x;
  const Expr& y = field.y;
  if (!kernels_of(field).empty()) return std::nullopt;
  const SlopeField names{fresh_symbol(), fresh_symbol(), x, y};
  const Expr excess = fresh_symbol();
  const Substitution definitions = {{names.m, lowest.m}, {names.n, lowest.n}, {excess, divergence(lowest)}};
  const Exprs monomials = monomials_up_to(kDegreeOfPolynomialFactor, x, y);
  for (const Expr& k : Exprs{-1, 1, -2, rational(-1, 2), rational(-3, 2), rational(-1, 3)}) {
    const Exprs columns = mapped(monomials, [&](const Expr& w) { return k * along(names, w) - excess * w; });
    auto found = from_dependence({columns, definitions, x, y}, search.scope, [&](const Exprs& weights) {
      const Expr w = numerator_and_denominator(combination(weights, monomials)).first;
      return search.has_given_up() ? std::nullopt : std::optional(potential(lowest, pow(w, k), search));
    });
    if (found) return found;
  }
  return std::nullopt;
}

}  // namespace reckon::first_order
