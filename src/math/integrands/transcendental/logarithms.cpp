// An algebraic function times a function of one logarithm, whose slope is that of n*log(z) for a z that is linear, a
// ratio of linear terms, or a power of x. The logarithm stays whole, since it may differ from n*log(z) by a constant.
#include <algorithm>

#include "math/arith/polynomial.h"
#include "math/integrands/transcendental/charts.h"
#include "math/integrands/transcendental/reduction.h"
#include "math/integrands/transcendental/steps.h"
#include "math/term/derivative.h"

namespace reckon::transcendental {
namespace {

// Adds the exponent of each linear factor. Gives whether there is no other factor.
bool take_lines(const Expr& e, const Expr& exponent, const Expr& x, std::map<Expr, Expr>& lines) {
  if (!contains(e, x)) return true;
  if (e.is(Kind::mul))
    return std::ranges::all_of(e.args(), [&](const Expr& factor) { return take_lines(factor, exponent, x, lines); });
  if (e.is(Kind::pow)) return !contains(e[1], x) && take_lines(e[0], exponent * e[1], x, lines);
  if (as_line(e, x)) {
    lines[e] = lines[e] + exponent;
    return true;
  }
  const Expr product = is_rational_function(e, x) ? factored(e) : e;
  return !product.is(Kind::add) && !product.is(Kind::call) && take_lines(product, exponent, x, lines);
}

struct Base {  // The logarithm has the slope of n*log(z).
  Expr z;
  Expr n;
};

std::optional<Base> base_of_logarithm(const Expr& inside, const Expr& x) {
  std::map<Expr, Expr> lines;
  if (!take_lines(inside, 1, x, lines) || lines.empty()) return std::nullopt;
  const auto& [first, n] = *lines.begin();
  const auto& [second, m] = *lines.rbegin();
  if (lines.size() == 1) return n == 0 ? std::nullopt : std::optional(Base{first, n});
  if (lines.size() > 2 || n + m != 0 || constant_ratio(first, second, x)) return std::nullopt;
  return looks_negative(n) ? Base{second / first, m} : Base{first / second, n};
}

// The amplitude times dx, as multiples of powers of z times dz/z.
std::optional<std::vector<PowerTerm>> in_powers_of_base(const Expr& amplitude, const Expr& z, const Expr& x) {
  const Expr w = amplitude / slope_of(log(z), x);
  if (as_line(z, x)) return in_powers_of(w, z, x);
  const Expr t = fresh_symbol();
  if (is_rational_function(w, x)) return in_powers_of(factored(substitute(w, x, solved_for(x, z, t).value())), t, t);
  const std::optional<Expr> k = constant_ratio(slope_of(log(w), x), slope_of(log(z), x), x);
  return k ? std::optional(std::vector<PowerTerm>{{w / pow(z, *k), *k}}) : std::nullopt;
}

// The variable was real, and the logarithm may not be. The root of a square has the same slope for both.
Expr with_logarithm(const Expr& e, const Expr& l, const Expr& logarithm) {
  return rewrite_down(e, [&](const Expr& part) -> std::optional<Expr> {
    if (part.is_call("abs") && contains(part, l)) return sqrt(pow(with_logarithm(part[0], l, logarithm), 2));
    return part == l ? std::optional(logarithm) : std::nullopt;
  });
}

// z^k is exp(k*l/n) times a factor whose derivative is 0, where l is the logarithm.
std::optional<Expr> with_logarithm_as_variable(const OfOneCall& parts, const Base& base,
                                               const std::vector<PowerTerm>& powers, const Expr& x,
                                               Integrator& integrator) {
  const Expr l = fresh_symbol();
  const Expr function = substitute(parts.function, parts.s, parts.unit.offset + parts.unit.scale * l);
  const Expr& logarithm = parts.unit.core;
  Exprs terms;
  for (const auto& [coefficient, k] : powers) {
    if (k != 0 && is_polynomial(parts.function, parts.s)) {
      Expr factor = coefficient * pow(base.z, k) / k;
      for (Expr p = parts.function; p != 0; p = derivative(p, parts.s)) {
        terms.push_back(factor * substitute(p, parts.s, parts.unit.offset + parts.unit.scale * logarithm));
        factor = -factor * parts.unit.scale * base.n / k;
      }
      continue;
    }
    const Expr growth = exp(k * l / base.n);
    const std::optional<Expr> found = integrator.integral(growth * function, l);
    if (!found) return std::nullopt;
    for (const Expr& term : spread(*found, l)) {
      const auto [power, rest] =
          split_factors(term / growth, [&l](const Expr& e) { return e.is_exp() && as_line(e[1], l); });
      const Affine exponent = power == 1 ? Affine{0, 0, l} : affine(power[1], l);
      terms.push_back(mul({coefficient / base.n, pow(base.z, k), exp(exponent.offset),
                           pow(logarithm[0], compact(exponent.scale)), with_logarithm(rest, l, logarithm)}));
    }
  }
  return gathered(add(terms), x);
}

}  // namespace

std::optional<Expr> by_logarithm(const Expr& f, const Expr& x, Integrator& integrator) {
  const std::optional<OfOneCall> parts = of_one_call(f, x, "log");
  if (!parts) return std::nullopt;
  const auto& [amplitude, unit, s, function] = *parts;
  const Expr& inside = unit.core[0];
  const bool is_first_power = function == s;
  if (is_first_power && !is_polynomial(amplitude, x) && is_algebraic(inside, x)) {
    if (const auto c = constant_ratio(amplitude * (1 - inside), derivative(inside, x), x))
      return -*c * (unit.offset * log(compact(1 - inside)) - unit.scale * call("polylog", {2, compact(1 - inside)}));
  }
  std::optional<Base> base = base_of_logarithm(inside, x);
  if (!base) return std::nullopt;
  if (base->z.is(Kind::mul) && !is_polynomial(amplitude, x) && is_rational_function(amplitude, x)) {
    const auto powers = in_powers_of_base(amplitude, base->z, x);
    if (powers) return with_logarithm_as_variable(*parts, *base, *powers, x, integrator);
  }
  // Parts keep the powers of x, which read better.
  if (is_first_power && base->z != x && is_rational_function(amplitude, x) &&
      (is_polynomial(amplitude, x) || !reduced(amplitude, x).pieces.empty()))
    return std::nullopt;
  const bool is_polynomial_in_log = is_polynomial(function, s);
  if (!is_polynomial_in_log || as_line(base->z, x)) {
    const auto powers = in_powers_of_base(amplitude, base->z, x);
    if (powers) return with_logarithm_as_variable(*parts, *base, *powers, x, integrator);
  }
  if (!is_polynomial_in_log) return std::nullopt;
  Chart chart = {Coordinate::exponential, false, log(base->z), base->z};
  const Expr& t = chart.t;
  Expr w;
  if (const auto power = base->z == x ? in_power(x * amplitude, x, t) : std::nullopt) {
    w = power->form / power->exponent;
    base->n = base->n / power->exponent;
    chart.t_value = pow(x, power->exponent);
  } else if (is_rational_function(amplitude, x)) {
    const Expr x_of_t = solved_for(x, base->z, t).value();
    w = restored(amplitude, x, x_of_t) * compact(derivative(x_of_t, t)) * t;
  } else {
    const auto powers = in_powers_of_base(amplitude, base->z, x);
    return powers ? with_logarithm_as_variable(*parts, *base, *powers, x, integrator) : std::nullopt;
  }
  const auto last = [&](const OnCurve& form) {
    if (base->z == x) return integrator.substituting(form.plain, t, chart.t_value);
    return integrator.integral(factored(substitute(form.plain, t, base->z) * derivative(base->z, x)), x);
  };
  const Multiplier multiplier = {function, s, unit.offset + unit.scale * unit.core, unit.scale * base->n};
  return integral_on_chart(chart, w, multiplier, last, integrator);
}

}  // namespace reckon::transcendental
