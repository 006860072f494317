// A polynomial times a rational function of one exponential, or of the waves of one angle. See charts.cpp.
#include <algorithm>

#include "math/arith/polynomial.h"
#include "math/integrands/common/wave_form.h"
#include "math/integrands/transcendental/charts.h"
#include "math/integrands/transcendental/steps.h"

namespace reckon::transcendental {
namespace {

// The function in which the sums below the line have the lowest degree.
Coordinate coordinate_for(const WaveForm& waves) {
  bool has_sine = false;
  bool has_cosine = false;
  const auto is_reciprocal = [](const Expr& e) {
    return e.is(Kind::pow) && e[0].is(Kind::add) && looks_negative(e[1]);
  };
  for (const Expr& part : parts_where(waves.form, is_reciprocal)) {
    has_sine = has_sine || contains(part, waves.s);
    has_cosine = has_cosine || contains(part, waves.c);
  }
  return !has_cosine ? Coordinate::sine : has_sine ? Coordinate::tangent : Coordinate::cosine;
}

std::optional<Expr> with_exponential(const Expr& polynomial, const Expr& fraction, const Expr& x,
                                     Integrator& integrator) {
  const Expr t = fresh_symbol(kPositive);
  const std::optional<InExponential> found = in_one_exponential(fraction, x, t);
  if (!found || contains(found->form, x)) return std::nullopt;
  const Chart chart = {Coordinate::exponential, false, found->rate * x, found->value, 1, t};
  const auto last = [&](const OnCurve& form) { return integrator.substituting(form.plain, t, found->value); };
  return integral_on_chart(chart, found->form / found->rate, {polynomial, x, x, 1 / found->rate}, last, integrator);
}

// 1/(1 + tanh(u)) is a polynomial in exponentials, and so can have any amplitude.
std::optional<Expr> as_harmonics(const Expr& amplitude, const WaveForm& waves, const Expr& x, Integrator& integrator) {
  const Expr z = fresh_symbol(0);
  const Expr unit = waves.sign == 1 ? imaginary_unit() : Expr(1);
  const auto [above, below] = numerator_and_denominator(
      substitute(waves.form, {{waves.s, (z - 1 / z) / (2 * unit)}, {waves.c, (z + 1 / z) / 2}}));
  const auto powers = in_powers_of(factored(above) / factored(below), z, z);
  if (!powers) return std::nullopt;
  Exprs terms;
  for (const auto& [coefficient, k] : *powers) {
    const Expr angle = k * waves.angle;
    terms.push_back(coefficient * (waves.sign == 1 ? cos(angle) + unit * sin(angle) : exp(angle)));
  }
  return by_harmonics(amplitude * add(terms), x, integrator);
}

}  // namespace

std::optional<Expr> by_wave_fractions(const Expr& f, const Expr& x, Integrator& integrator) {
  const auto [amplitude, fraction] = split_factors(f, [&x](const Expr& factor) { return is_algebraic(factor, x); });
  if (amplitude == 1) return std::nullopt;
  const bool has_polynomial = is_polynomial(amplitude, x);
  if (!std::ranges::all_of(kernels_of(fraction, x), [](const Expr& kernel) { return kernel.is_among(kWaves); }))
    return has_polynomial ? with_exponential(amplitude, fraction, x, integrator) : std::nullopt;
  const std::optional<WaveForm> waves = wave_form(fraction, x);
  if (!waves || contains(waves->form, x)) return std::nullopt;
  if (!is_rational_function(waves->form, waves->s) || !is_rational_function(waves->form, waves->c)) return std::nullopt;
  if (!has_polynomial) return as_harmonics(amplitude, *waves, x, integrator);
  const Chart chart = chart_of(*waves, coordinate_for(*waves));
  const auto last = [&](const OnCurve& form) {
    const OnCurve w = chart.split((form.plain + form.rooted / chart.y) * chart.slope_of_t());
    return integrator.integral(waves->rate * chart.shown(w), x);
  };
  const Expr w = chart.from_waves(waves->s, waves->c, waves->form) / waves->rate;
  const std::optional<Expr> found = integral_on_chart(chart, w, {amplitude, x, x, 1 / waves->rate}, last, integrator);
  return found ? std::optional(with_tangents(*found)) : std::nullopt;
}

}  // namespace reckon::transcendental
