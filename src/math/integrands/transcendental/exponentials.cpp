// Integrands with an exponential that are no polynomial in it.
#include <algorithm>

#include "math/arith/polynomial.h"
#include "math/integrands/transcendental/charts.h"
#include "math/integrands/transcendental/reduction.h"
#include "math/integrands/transcendental/steps.h"
#include "math/term/derivative.h"

namespace reckon::transcendental {
namespace {

// The constant derivative of the logarithm, as for 2^(3*x) or (b^x)^n.
std::optional<Expr> rate_of(const Expr& e, const Expr& x) {
  if (!e.is(Kind::pow)) return std::nullopt;
  if (!contains(e[0], x)) {
    const std::optional<Affine> line = as_line(e[1], x);
    return line ? std::optional(line->scale * log(e[0])) : std::nullopt;
  }
  const std::optional<Expr> inner = contains(e[1], x) ? std::nullopt : rate_of(e[0], x);
  return inner ? std::optional(*inner * e[1]) : std::nullopt;
}

// The exponential factors with constant rates, the sum of those rates, and the other factors.
struct Carried {
  Expr carrier;
  Expr rate;
  Expr rest;
};
Carried carried(const Expr& f, const Expr& x) {
  const auto [carrier, rest] = split_factors(f, [&x](const Expr& factor) { return rate_of(factor, x).has_value(); });
  return {carrier, add(mapped(factors_of(carrier), [&x](const Expr& e) { return rate_of(e, x).value_or(0); })), rest};
}

Expr gauss_function(const Expr& a, const Expr& b, const Expr& z) {
  return call("hyper", {list({a, b}), list({b + 1}), z});
}

// A power of one sine or cosine is z^-n*(1 -+ z^2)^n but for a constant, which makes a binomial integral.
std::optional<Expr> with_power_of_wave(const Expr& f, const Carried& parts, const WaveForm& waves) {
  const bool is_sine = contains(waves.form, waves.s);
  if (is_sine && contains(waves.form, waves.c)) return std::nullopt;
  const Expr& wave = is_sine ? waves.s : waves.c;
  const Expr n = cancel(wave * slope_of(log(waves.form), wave));
  if (contains(n, wave)) return std::nullopt;
  const Expr unit = waves.sign == 1 ? imaginary_unit() : Expr(1);
  const Expr square = (is_sine ? 1 : -1) * exp(2 * unit * waves.angle);
  const Expr slope = parts.rate - n * unit * waves.rate;
  return f * pow(1 - square, -n) * gauss_function(-n, parts.rate / (2 * unit * waves.rate) - n / 2, square) / slope;
}

// A fraction in z = turn*exp(i*angle) reduces to simple poles, each of which is a geometric series.
std::optional<Expr> with_fraction_of_waves(const Carried& parts, const WaveForm& waves, const Expr& turn) {
  const Expr z = fresh_symbol(0);
  const Expr unit = waves.sign == 1 ? imaginary_unit() : Expr(1);
  const Expr fraction = factored(
      substitute(waves.form, {{waves.s, (z / turn - turn / z) / (2 * unit)}, {waves.c, (z / turn + turn / z) / 2}}));
  const auto is_complex_pole = [&z](const Expr& e) {
    return e.is(Kind::pow) && looks_negative(e[1]) && contains(e, z) && contains(e, imaginary_unit());
  };
  if (any_part(fraction, is_complex_pole)) return std::nullopt;
  const Expr order = parts.rate / (unit * waves.rate);
  const Reduction reduction = reduced(fraction / (unit * waves.rate), z, z, order);
  const Expr value = turn * exp(unit * waves.angle);
  const Chart chart = chart_of(waves, Coordinate::sine);
  const Expr whole = cancel(add(reduction.pieces));
  const Expr in_waves = chart.shown(chart.split(substitute(whole, z, turn * (chart.y + unit * chart.t))));
  const bool is_real = reduction.rest == 0 && !contains(in_waves, imaginary_unit());
  Exprs terms = {is_real ? with_tangents(in_waves) : substitute(factored(whole), z, value)};
  const InPower rest = in_power(reduction.rest, z, z).value_or(InPower{0, 1});
  for (const auto& [place, residue] : simple_poles(rest.form, z)) {
    terms.push_back(compact(-residue / (place * order)) *
                    gauss_function(1, order / rest.exponent, pow(value, rest.exponent) / place));
  }
  return parts.carrier * add(terms);
}

}  // namespace

std::optional<InExponential> in_one_exponential(const Expr& f, const Expr& x, const Expr& t) {
  const Expr g = rewrite_up(f, [&x](const Expr& part) {
    if (!part.is_among(kHyperbolic) || !as_line(part[0], x)) return part;
    const Expr z = fresh_symbol();
    return substitute(factored(in_exponentials(call(part.name(), {z}), kHyperbolic)), z, part[0]);
  });
  std::vector<std::pair<Expr, Expr>> found;  // Each exponential and its rate.
  rewrite_down(g, [&](const Expr& part) -> std::optional<Expr> {
    const std::optional<Expr> rate = rate_of(part, x);
    if (rate) found.emplace_back(part, *rate);
    return rate ? std::optional(part) : std::nullopt;
  });
  if (found.empty()) return std::nullopt;
  const auto rising = std::ranges::find_if(found, [](const auto& each) { return !looks_negative(each.second); });
  const auto [first, first_rate] = rising == found.end() ? found[0] : *rising;
  Rational unit = 1;
  Exprs ratios;
  for (const auto& each : found) {
    ratios.push_back(cancel(each.second / first_rate));
    if (!ratios.back().is_number() || ratios.back() == 0) return std::nullopt;
    const Rational& ratio = ratios.back().value();
    unit = Rational(gcd(unit.get_num(), ratio.get_num()), lcm(unit.get_den(), ratio.get_den()));
  }
  if (rising == found.end() && !any_part(g, [&x](const Expr& e) { return e.is(Kind::call) || is_radical(e, x); }))
    unit = -unit;
  const Expr value = contains(first[0], x) ? pow(first, unit) : pow(first[0], first[1] * unit);
  Substitution powers;
  for (size_t k = 0; k < found.size(); ++k) {
    const Expr count = ratios[k] / unit;
    powers[found[k].first] = substitute(found[k].first / pow(value, count), x, 0) * pow(t, count);
  }
  return InExponential{substitute(g, powers), value, first_rate * unit};
}

std::optional<Expr> by_exponential_variable(const Expr& f, const Expr& x, Integrator& integrator) {
  const auto hides_a_wave = [&x](const Expr& e) { return e.is_among(kPrimitives) && holds_call(e, kWaves, x); };
  if (any_part(f, hides_a_wave)) return std::nullopt;
  const Expr t = fresh_symbol(kPositive);
  const std::optional<InExponential> g = in_one_exponential(f, x, t);
  if (!g || contains(g->form, x)) return std::nullopt;
  const std::optional<Expr> found = integrator.integral(g->form / t, t);
  if (!found) return std::nullopt;
  return add(mapped(spread(*found, t), [&](const Expr& term) {
    const auto [constant, rest] = split_free_factor(term, t);
    return rest == log(t) ? constant * x : substitute(term, t, g->value) / g->rate;
  }));
}

// By Liouville's theorem an elementary integral of r*exp(g), with r and g rational, is c*exp(g) with a rational c.
std::optional<Expr> by_rational_multiple(const Expr& f, const Expr& x, Integrator& /*integrator*/) {
  const auto [fraction, carrier] = split_factors(f, [&x](const Expr& e) { return is_rational_function(e, x); });
  const auto is_exponential = [&x](const Expr& e) { return e.is(Kind::pow) && !contains(e[0], x); };
  if (!std::ranges::all_of(factors_of(carrier), is_exponential)) return std::nullopt;
  const Expr exponent = add(mapped(factors_of(carrier), [](const Expr& e) { return e[1] * log(e[0]); }));
  const Expr slope = derivative(exponent, x);
  if (!is_rational_function(slope, x)) return std::nullopt;
  const auto [above, below] = numerator_and_denominator(slope);
  const Reduction reduction = reduced(fraction * below, x, below, above);
  // What is left may be g' times a constant, or over g.
  const Expr left = cancel(reduction.rest / above);
  const std::optional<Expr> weight = constant_ratio(-derivative(left, x) * exponent * exponent, slope, x);
  if (!weight) return std::nullopt;
  const Expr whole = factored(add(reduction.pieces) + left - *weight / exponent) * carrier;
  return whole + *weight * call("Ei", {exponent});
}

std::optional<Expr> by_gauss_in_exponentials(const Expr& f, const Expr& x, Integrator& /*integrator*/) {
  const Carried parts = carried(f, x);
  const std::optional<WaveForm> waves = parts.rate == 0 ? std::nullopt : wave_form(parts.rest, x);
  if (!waves || contains(waves->form, x)) return std::nullopt;
  if (auto found = with_power_of_wave(f, parts, *waves)) return found;
  if (!is_rational_function(waves->form, waves->s) || !is_rational_function(waves->form, waves->c)) return std::nullopt;
  const std::optional<Expr> found = with_fraction_of_waves(parts, *waves, 1);
  return found ? found : with_fraction_of_waves(parts, *waves, imaginary_unit());
}

}  // namespace reckon::transcendental
