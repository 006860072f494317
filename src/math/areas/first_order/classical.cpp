// Equations that are of Bernoulli's kind, separable, scale-invariant or exact.
#include "math/areas/first_order/slope_field.h"

#include "math/areas/antiderivatives/jumps.h"
#include "math/areas/antiderivatives/search.h"
#include "math/areas/solving/domain.h"
#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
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

// The solutions for y of g(y) = h + constant, with exp(constant) renamed where g is logarithmic.
Exprs explicit_branches(const Expr& g, const Expr& y, const Expr& h, const Expr& constant, const Scope& scope) {
  const Expr right = fresh_symbol();
  Exprs branches;
  for (const Expr& value : candidate_solutions(g - right, y, scope).values) {
    const Expr branch = rewrite_up(substitute(value, {{right, h + constant}, {period_count(), 0}}),
                                   [](const Expr& e) { return e.is_exp() ? exp(expand(e[1])) : e; });
    const Exprs growths =
        parts_where(branch, [&constant](const Expr& e) { return e.is_exp() && contains(e[1], constant); });
    const Expr unit = growths.empty() ? 1 : derivative(growths[0][1], constant);
    const Expr renamed = rewrite_up(branch, [&](const Expr& e) {
      if (std::ranges::count(growths, e) == 0) return e;
      const Expr rate = derivative(e[1], constant);
      return pow(constant, cancel(rate / unit)) * exp(expand(e[1] - rate * constant));
    });
    const Expr elsewhere =
        rewrite_up(branch, [&growths](const Expr& e) { return std::ranges::count(growths, e) > 0 ? pi() : e; });
    branches.push_back(tidy(contains(elsewhere, constant) ? branch : renamed));
  }
  return branches;
}

// The factors of a slope that hold only x, and those that hold only y.
std::optional<std::pair<Expr, Expr>> separated(const Expr& slope, const Expr& x, const Expr& y) {
  Exprs in_x;
  Exprs in_y;
  for (const Expr& factor : factors_of(factored(slope))) {
    for (const Expr& term : factor.is_exp() ? terms_of(factor[1]) : Exprs{factor})
      (contains(term, y) ? in_y : in_x).push_back(factor.is_exp() ? exp(term) : term);
  }
  return contains(mul(in_y), x) ? std::nullopt : std::optional(std::pair(mul(in_x), mul(in_y)));
}

Exprs separable(const Expr& slope, const Expr& x, const Expr& y, const Expr& constant, const Scope& scope) {
  const auto parts = separated(slope, x, y);
  if (!parts) return {};
  return explicit_branches(integral(1 / parts->second, y, scope), y, integral(parts->first, x, scope), constant, scope);
}

// y' = p*y + q*y^n is linear in y^(1 - n).
Exprs bernoulli(const Expr& slope, const Expr& x, const Expr& y, const Expr& constant, const Scope& scope) {
  std::map<Expr, Expr> terms = collect_terms(expand(slope), {y});
  const Expr p = terms[y];
  terms.erase(y);
  if (terms.size() != 1 || base_and_exponent(terms.begin()->first).first != y) return {};
  const Expr m = 1 - base_and_exponent(terms.begin()->first).second;
  const Expr growth = exp_of_integral(m * p, x, scope);
  const Expr root = pow(expand(growth * (constant + integral(m * terms.begin()->second / growth, x, scope))), 1 / m);
  return m.is_integer() && m.integer() % 2 == 0 ? Exprs{root, -root} : Exprs{root};
}

// y' = g(y/x) separates in v = y/x.
Exprs scale_invariant(const Expr& slope, const Expr& x, const Expr& y, const Expr& constant, const Scope& scope) {
  const Expr g = cancel(substitute(slope, y, y * x));
  return contains(g, x) ? Exprs()
                        : mapped(separable((g - y) / x, x, y, constant, scope), [&x](const Expr& v) { return v * x; });
}

// The function whose partial derivatives m and n are.
std::optional<Expr> potential(const SlopeField& field, const Scope& scope) {
  const auto& [m, n, x, y] = field;
  if (is_zero(derivative(m, y) - derivative(n, x), scope) != Truth::yes) return std::nullopt;
  const Expr along_x = integral(m, x, scope);
  return along_x + integral(tidy(n - derivative(along_x, y)), y, scope);
}

std::optional<Expr> by_separation(const SlopeField& field, const Scope& scope) {
  const auto parts = separated(field.slope(), field.x, field.y);
  if (!parts) return std::nullopt;
  return integral(1 / parts->second, field.y, scope) - integral(parts->first, field.x, scope);
}

// A factor in x alone makes it exact if (m_y - n_x)/n is free of y, and likewise with x and y exchanged.
std::optional<Expr> by_integrating_factor(const SlopeField& field, const Scope& scope) {
  const auto [above, below] = numerator_and_denominator(field.slope());
  for (const auto& [m, n, x, y] :
       {field, SlopeField{field.n, field.m, field.y, field.x}, SlopeField{-above, below, field.x, field.y},
        SlopeField{below, -above, field.y, field.x}}) {
    const Expr rate = n == 0 ? y : cancel((derivative(m, y) - derivative(n, x)) / n);
    if (contains(rate, y)) continue;
    const Expr factor = exp_of_integral(rate, x, scope);
    if (auto found = potential({expand(factor * m), expand(factor * n), x, y}, scope)) return found;
  }
  return std::nullopt;
}

// Where the lines cross on which a ratio of linear terms is 0 and has no value. Else the origin.
std::pair<Expr, Expr> centre_of(const SlopeField& field) {
  const auto& [m, n, x, y] = field;
  const auto [p, q] = numerator_and_denominator(field.slope());
  const Exprs slopes = {derivative(p, x), derivative(p, y), derivative(q, x), derivative(q, y)};
  const Expr volume = expand(slopes[0] * slopes[3] - slopes[1] * slopes[2]);
  if (contains(list(slopes), x) || contains(list(slopes), y) || volume == 0) return {0, 0};
  const Expr offsets = substitute(list({p, q}), {{x, 0}, {y, 0}});
  return {cancel((offsets[1] * slopes[1] - offsets[0] * slopes[3]) / volume),
          cancel((offsets[0] * slopes[2] - offsets[1] * slopes[0]) / volume)};
}

// The slope is constant on the rays from a centre.
std::optional<Expr> by_scaling(const SlopeField& field, const Scope& scope) {
  const auto& [m, n, x, y] = field;
  const auto [across, up] = centre_of(field);
  const Expr g = cancel(substitute(field.slope(), {{x, x + across}, {y, y * x + up}}));
  if (contains(g, x)) return std::nullopt;
  return substitute(integral(cancel(1 / (g - y)), y, scope), y, (y - up) / (x - across)) - log(x - across);
}

// The slope is a function of y + k*x, in which the equation separates.
std::optional<Expr> by_shearing(const SlopeField& field, const Scope& scope) {
  const auto& [m, n, x, y] = field;
  const Expr k = cancel(derivative(field.slope(), x) / derivative(field.slope(), y));
  if (contains(k, x) || contains(k, y)) return std::nullopt;
  return substitute(integral(cancel(1 / (k + substitute(field.slope(), x, 0))), y, scope), y, y + k * x) - x;
}

}  // namespace

Exprs first_order_formulas(const SlopeField& field, const Expr& constant, const Scope& scope) {
  for (const auto method : {bernoulli, separable, scale_invariant}) {
    Exprs found = unless_refused([&] { return method(field.slope(), field.x, field.y, constant, scope); });
    if (!found.empty()) return found;
  }
  const std::optional<Expr> level = potential(field, scope);
  return level ? explicit_branches(*level, field.y, 0, constant, scope) : Exprs();
}

std::vector<FirstIntegralMethod> first_integral_methods() {
  return {potential, by_separation, by_integrating_factor, by_scaling, by_shearing};
}

}  // namespace reckon
