// An algebraic function times a function of one inverse circular or hyperbolic function, whose argument is linear or a
// ratio of linear terms. The inverse function becomes the angle of a chart; see charts.cpp.
#include <algorithm>

#include "math/arith/polynomial.h"
#include "math/integrands/transcendental/charts.h"
#include "math/integrands/transcendental/steps.h"
#include "math/term/derivative.h"

namespace reckon::transcendental {
namespace {

Chart chart_of_inverse(const Expr& inverse) {
  const Coordinate coordinate = inverse.is_among("asin asinh acsc acsch")   ? Coordinate::sine
                                : inverse.is_among("acos acosh asec asech") ? Coordinate::cosine
                                                                            : Coordinate::tangent;
  const Expr t = inverse.is_among("acsc acsch asec asech acot acoth") ? 1 / inverse[0] : inverse[0];
  Chart chart = {coordinate, !inverse.name().ends_with('h'), inverse, t};
  chart.y_value =
      inverse.is_among("acosh asech") ? sqrt(t - 1) * sqrt(t + 1) : sqrt(substitute(chart.square_of_y(), chart.t, t));
  return chart;
}

struct OnChart {
  Expr constant;  // Its derivative is 0.
  Expr w;         // Rational in t and y.
  Expr y_value;   // With the integrand's own root, if that is a multiple.
};

// The square roots must multiply to a rational function, or to one times y, but for their signs.
std::optional<OnChart> on_chart(const Expr& amplitude, const Expr& x, const Expr& x_of_t, const Chart& chart) {
  const Expr& t = chart.t;
  Exprs rational_factors;
  Exprs roots;
  for (const Expr& factor : factors_of(amplitude)) {
    if (is_rational_function(factor, x)) {
      rational_factors.push_back(factor);
      continue;
    }
    if (!factor.is(Kind::pow) || !(2 * factor[1]).is_integer() || !is_rational_function(factor[0], x))
      return std::nullopt;
    const Expr half = rational(sgn(factor[1].value()), 2);
    roots.push_back(pow(factor[0], half));
    rational_factors.push_back(pow(factor[0], factor[1] - half));
  }
  const Expr w = restored(mul(rational_factors), x, x_of_t);
  if (roots.empty()) return OnChart{1, w, chart.y_value};
  const Expr root = mul(roots);
  const Expr square = substitute(pow(root, 2), x, x_of_t);
  const long side = roots[0].is(Kind::pow) && looks_negative(roots[0][1]) ? -1 : 1;
  for (const long power : {side, 0L}) {
    const auto [constant, bound] = split_free_factor(factored(square / pow(chart.square_of_y(), power)), t);
    Exprs halves;
    for (const Expr& factor : bound == 1 ? Exprs() : factors_of(bound)) {
      const auto [base, exponent] = base_and_exponent(factor);
      halves.push_back(pow(base, exponent / 2));
    }
    const Expr rest = mul(halves);
    if (!is_rational_function(rest, t)) continue;
    const bool is_same_root =
        roots.size() == 1 && rest == 1 && chart.y_value.is(Kind::pow) && constant.known(kPositive);
    const Expr ratio = root / (restored(rest, t, chart.t_value) * pow(chart.y_value, power));
    return OnChart{is_same_root ? sqrt(constant) : ratio, w * rest * pow(chart.y, power),
                   is_same_root && power != 0 ? pow(root / sqrt(constant), power) : chart.y_value};
  }
  return std::nullopt;
}

std::optional<Expr> last_integral(const Chart& chart, const OnCurve& form, const Expr& x, Integrator& integrator) {
  const Expr& t = chart.t;
  const Expr plain = substitute(form.plain, t, chart.t_value) * derivative(chart.t_value, x);
  const std::optional<Expr> first = integrator.integral(factored(plain), x);
  const std::optional<Expr> second = integrator.integral(form.rooted / sqrt(chart.square_of_y()), t);
  if (!first || !second) return std::nullopt;
  const Expr with_y = rewrite_down(*second, [&](const Expr& part) -> std::optional<Expr> {
    if (!is_radical(part, t) || expand(part[0] - chart.square_of_y()) != 0) return std::nullopt;
    return pow(chart.y, 2 * part[1]);
  });
  return *first + substitute(with_y, {{t, chart.t_value}, {chart.y, chart.y_value}});
}

// With the angle as the variable, for a multiplier that is no polynomial.
std::optional<Expr> by_angle(const Chart& chart, const Expr& w, const Expr& multiplier, const Affine& unit,
                             const Expr& s, Integrator& integrator) {
  const Expr angle = (s - unit.offset) / unit.scale;
  const Expr waves = chart.in_waves(chart.split(w), angle);
  const std::optional<Expr> found = integrator.integral(multiplier * waves / unit.scale, s);
  if (!found) return std::nullopt;
  const Expr theta = fresh_symbol();
  const Expr value = unit.offset + unit.scale * chart.angle;
  const Expr sine = call(chart.is_circular ? "sin" : "sinh", {theta});
  const Expr cosine = call(chart.is_circular ? "cos" : "cosh", {theta});
  std::map<Expr, Exprs> cofactors;
  for (const Expr& term : spread(*found, s)) {
    const auto [wave, rest] = split_factors(term, [&s](const Expr& factor) {
      return !contains(factor, s) || base_and_exponent(factor).first.is_among(kWaves);
    });
    cofactors[rest].push_back(rewrite_down(wave, [&](const Expr& part) -> std::optional<Expr> {
      if (!part.is_among(kWaves) || !contains(part, s)) return std::nullopt;
      return call(part.name(), {expand(substitute(part[0], s, unit.offset + unit.scale * theta))});
    }));
  }
  Exprs terms;
  for (const auto& [part, parts] : cofactors) {
    const Expr sum = add(parts);
    Expr cofactor = substitute(sum, theta, chart.angle);
    if (contains(sum, theta)) {
      const Expr in_t = chart.from_waves(sine, cosine, expand_angles(sum));
      if (!contains(in_t, theta)) cofactor = chart.shown(chart.split(in_t));
    }
    terms.push_back(cofactor * substitute(part, s, value));
  }
  return add(terms);
}

}  // namespace

std::optional<Expr> by_inverse_function(const Expr& f, const Expr& x, Integrator& integrator) {
  const std::optional<OfOneCall> parts = of_one_call(f, x, kInverses);
  if (!parts) return std::nullopt;
  const auto& [amplitude, unit, s, function] = *parts;
  Chart chart = chart_of_inverse(unit.core);
  const std::optional<Expr> x_of_t = solved_for(x, chart.t_value, chart.t);
  const std::optional<OnChart> g = x_of_t ? on_chart(amplitude, x, *x_of_t, chart) : std::nullopt;
  if (!g) return std::nullopt;
  chart.y_value = g->y_value;
  Expr w = g->w * compact(derivative(*x_of_t, chart.t)) * chart.slope_of_t();
  Expr multiplier = function;
  if (const Expr n = function.is_exp() ? function[1] / s : s;
      n.is_integer() && !chart.is_circular && chart.coordinate != Coordinate::tangent) {
    const int sign = sgn(n.value());
    w = w * pow(chart.coordinate == Coordinate::sine ? chart.y + sign * chart.t : chart.t + sign * chart.y, sign * n);

    multiplier = 1;
  }
  const auto last = [&](const OnCurve& form) { return last_integral(chart, form, x, integrator); };
  const Expr value = unit.offset + unit.scale * unit.core;
  const std::optional<Expr> found =
      is_polynomial(multiplier, s) ? integral_on_chart(chart, w, {multiplier, s, value, unit.scale}, last, integrator)
                                   : by_angle(chart, w, multiplier, unit, s, integrator);
  return found ? std::optional(scaled(g->constant, *found, x)) : std::nullopt;
}

// If the argument is c + d*x^2 with c at a branch point, x is a wave of half the angle times a factor whose derivative
// is 0.
std::optional<Expr> by_half_angle(const Expr& f, const Expr& x, Integrator& integrator) {
  const std::optional<OfOneCall> parts = of_one_call(f, x, "asin acos asinh acosh");
  if (!parts || !is_polynomial(parts->amplitude, x)) return std::nullopt;
  const auto& [amplitude, unit, s, function] = *parts;
  const Affine inside = affine(unit.core[0], x);
  const Expr turn = unit.core.is_call("asinh") ? imaginary_unit() : Expr(1);
  const Expr sign = inside.offset / turn;
  if (inside.core != x * x || (sign != 1 && sign != -1)) return std::nullopt;
  const bool is_circular = unit.core.is_among("asin acos");
  const Expr shift = unit.core.is_among("acos acosh") ? 0 : (is_circular ? -1 : turn) * pi() / 4;
  const std::string name = (sign == 1) != (turn != 1) ? "sin" : "cos";
  const Expr wave = call(is_circular ? name : name + "h", {(s - unit.offset) / (2 * unit.scale) + shift});
  const Expr k = fresh_symbol(0);
  const std::optional<Expr> found =
      integrator.integral(substitute(amplitude, x, k * wave) * k * derivative(wave, s) * function, s);
  if (!found) return std::nullopt;
  const Expr value = unit.offset + unit.scale * unit.core;
  const auto shown = [&](const Expr& e) {
    return rewrite_down(e, [&](const Expr& part) -> std::optional<Expr> {
      if (part.is_among(kWaves)) return call(part.name(), {expand(substitute(part[0], s, value))});
      return part == s ? std::optional(value) : std::nullopt;
    });
  };
  return with_tangents(
      add(mapped(spread(*found, s), [&](const Expr& term) { return substitute(shown(term), k, x / shown(wave)); })));
}

// exp(n*asinh(u)) is (u + sqrt(1 + u^2))^n, and so on.
std::optional<Expr> by_algebraic_exponential(const Expr& f, const Expr& x, Integrator& integrator) {
  for (const Expr& factor : factors_of(f)) {
    if (!factor.is_exp()) continue;
    const auto [n, inverse] = split_coefficient(factor[1]);
    if (!inverse.is_among("asinh acosh asech acsch") || n.get_den() != 1) continue;
    const Chart chart = chart_of_inverse(inverse);
    const Expr z = chart.coordinate == Coordinate::sine ? chart.y + sgn(n) * chart.t : chart.t + sgn(n) * chart.y;
    const OnCurve w = chart.split(pow(z, Rational(::abs(n))));
    const Expr rest = f / factor;
    // This root differs from y only in sign, and is one where y may be two.
    const Expr& u = inverse[0];
    const Expr root = inverse.is_call("acosh")   ? sqrt(u * u - 1)
                      : inverse.is_call("asech") ? sqrt(1 - u * u) / u
                                                 : chart.y_value;
    const std::optional<Expr> plain = integrator.integral(rest * chart.shown({w.plain, 0}), x);
    const std::optional<Expr> rooted = integrator.integral(rest * chart.shown({w.rooted, 0}) * root, x);
    return plain && rooted ? std::optional(*plain + scaled(chart.y_value / root, *rooted, x)) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace reckon::transcendental
