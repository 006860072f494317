// Changes of variable that make the inside of a function simpler.
#include <algorithm>

#include "math/arith/polynomial.h"
#include "math/integrands/transcendental/charts.h"
#include "math/integrands/transcendental/steps.h"
#include "math/term/derivative.h"

namespace reckon::transcendental {
namespace {

constexpr size_t kMostInnerFunctions = 16;  // The outermost are tried. Real integrands have fewer.

void note_exponents(const Expr& e, const Expr& x, Exprs& found) {
  if (!contains(e, x)) return;
  if (const auto [base, exponent] = base_and_exponent(e); base == x) return found.push_back(exponent);
  for (const Expr& part : e.args()) note_exponents(part, x, found);
}

// The term log(t) is replaced on its own, since that changes it by a constant.
Expr with_value(const Expr& found, const Expr& t, const Expr& value, const Expr& logarithm) {
  return add(mapped(terms_of(found), [&](const Expr& term) {
    const auto [constant, rest] = split_free_factor(term, t);
    if (rest.is(Kind::add)) return constant * with_value(rest, t, value, logarithm);
    return rest == log(t) ? constant * logarithm : substitute(term, t, value);
  }));
}

Expr symbol_for(const Expr& value) { return fresh_symbol(value.facts() & kNonnegative); }

// h(x) as a rational function of t = u, where u or its square is a ratio of linear terms in a power of x.
std::optional<Expr> by_solving(const Expr& h, const Expr& u, const Expr& x, const Expr& t) {
  const long degree = is_rational_function(u, x) ? 1 : 2;
  const Expr v = fresh_symbol();
  const std::optional<InPower> inner = in_power(cancel(pow(u, degree)), x, v);
  const std::optional<Expr> v_of_t = inner ? solved_for(v, inner->form, t) : std::nullopt;
  for (long odd = 0; v_of_t && odd < degree; ++odd) {
    const Expr even = factored(h / pow(u, odd));
    const std::optional<InPower> outer = in_power(even, x, v);
    if (!outer || !is_rational_function(outer->form, v)) continue;
    const Expr steps = outer->exponent / inner->exponent;
    const Expr power = pow(substitute(*v_of_t, t, pow(t, degree)), steps);
    if (steps.is_integer()) return factored(substitute(outer->form, v, power)) * pow(t, odd);
  }
  return std::nullopt;
}

// h(x) as a function of t = u, which is a sine, a cosine or a tangent.
std::optional<Expr> by_wave(const Expr& h, const Expr& u, const Expr& x, const Expr& t) {
  const std::optional<WaveForm> waves = wave_form(list({h, u}), x);
  if (!waves || contains(waves->form, x) || waves->angle != u[0]) return std::nullopt;
  const Chart chart = chart_of(*waves, u.is_among("sin sinh")   ? Coordinate::sine
                                       : u.is_among("cos cosh") ? Coordinate::cosine
                                                                : Coordinate::tangent);
  const Expr w = chart.from_waves(waves->s, waves->c, waves->form[0]);
  if (!is_rational_function(w, chart.y)) return std::nullopt;
  const OnCurve parts = chart.split(w);
  return parts.rooted == 0 ? std::optional(substitute(factored(parts.plain), chart.t, t)) : std::nullopt;
}

std::optional<Expr> in_terms_of(const Expr& f, const Expr& u, const Expr& x, const Expr& t) {
  const Expr slope = u.is_among(kInverses | "log") ? slope_of(u, x) : derivative(u, x);
  if (slope == 0) return std::nullopt;
  const Expr g = rewrite_down(f, [&](const Expr& part) -> std::optional<Expr> {
    if (part == u) return t;
    if (u.is_among("sin cos sinh cosh") && part.is(Kind::pow) && part[0].is_among("sin cos sinh cosh") &&
        part[0] != u && part[0][0] == u[0] && part[0].is_among(kCircular) == u.is_among(kCircular) &&
        (part[1] / 2).is_integer())
      return pow(u.is_among(kCircular) ? 1 - t * t : t * t + (u.is_call("sinh") ? 1 : -1), part[1] / 2);
    if (!part.is(Kind::mul) || !u.is(Kind::mul)) return std::nullopt;
    const auto [constant, rest] = split_free_factor(part, x);
    return rest == u ? std::optional(constant * t) : std::nullopt;
  });
  const auto [done, left] = split_factors(g, [&x](const Expr& e) { return !contains(e, x); });
  if (!contains(done, t)) return std::nullopt;
  const Expr h = substitute(left, t, u) / slope;
  if (const Expr plain = substitute(h, u, t); !contains(plain, x)) return done * plain;
  const Expr lowest = factored(h);
  if (const Expr plain = substitute(lowest, u, t); !contains(plain, x)) return done * plain;
  std::optional<Expr> rest;
  if (u.is_among("sin cos tan sinh cosh tanh")) rest = by_wave(h, u, x, t);
  if (is_algebraic(u, x) && is_algebraic(lowest, x) && !is_algebraic(done, t)) rest = by_solving(lowest, u, x, t);
  return rest ? std::optional(done * *rest) : std::nullopt;
}

}  // namespace

std::optional<InPower> in_power(const Expr& g, const Expr& x, const Expr& t) {
  Exprs exponents;
  note_exponents(g, x, exponents);
  if (exponents.empty() || contains(list(exponents), x)) return std::nullopt;
  Rational unit = 1;
  for (const Expr& exponent : exponents) {
    const Expr ratio = exponent.is_number() ? exponent / exponents[0] : cancel(exponent / exponents[0]);
    if (!ratio.is_number()) return std::nullopt;
    unit = Rational(gcd(unit.get_num(), ratio.value().get_num()), lcm(unit.get_den(), ratio.value().get_den()));
  }
  // The powers inside functions should be positive.
  Exprs inner;
  for (const Expr& kernel : kernels_of(g, x)) note_exponents(kernel, x, inner);
  const bool falls = !inner.empty() && std::ranges::all_of(inner, looks_negative);
  const Expr n = (looks_negative(exponents[0]) == falls ? 1 : -1) * Expr(unit) * exponents[0];
  const Expr form = rewrite_down(g, [&](const Expr& part) -> std::optional<Expr> {
    const auto [base, exponent] = base_and_exponent(part);
    return base == x ? std::optional(pow(t, cancel(exponent / n))) : std::nullopt;
  });
  return InPower{form, n};
}

std::optional<Expr> by_inner_power(const Expr& f, const Expr& x, Integrator& integrator) {
  const Expr kernels = list(kernels_of(f, x));
  const Expr t = fresh_symbol();
  const auto is_power_of_line = [&x](const Expr& e) {
    return e.is(Kind::pow) && e[0] != x && !contains(e[1], x) && as_line(e[0], x);
  };
  for (const Expr& power : parts_where(kernels, is_power_of_line)) {
    const Expr& line = power[0];
    const auto is_other_root = [&](const Expr& e) { return is_radical(e, x) && e[0] != line; };
    const bool is_only_root = is_radical(power, x) && !any_part(f, is_other_root);
    if (!is_only_root && contains(substitute(kernels, line, t), x)) continue;
    const Expr g = restored(substitute(f, line, t), x, solved_for(x, line, t).value());
    return integrator.substituting(g / affine(line, x).scale, t, line);
  }
  // (c*x)^m is x^m times a factor whose derivative is 0.
  const auto [scaled_powers, rest] =
      split_factors(f, [&](const Expr& e) { return is_power_of_line(e) && e[0].is(Kind::mul); });
  const Expr plain = mul(mapped(factors_of(scaled_powers), [&x](const Expr& e) { return e == 1 ? e : pow(x, e[1]); }));
  const std::optional<InPower> g = in_power(x * plain * rest, x, t);
  if (!g || g->exponent == 1) return std::nullopt;
  const std::optional<Expr> found = integrator.integral(g->form / (t * g->exponent), t);
  if (!found) return std::nullopt;
  return scaled_powers / plain * with_value(*found, t, pow(x, g->exponent), g->exponent * log(x));
}

std::optional<Expr> by_inner_function(const Expr& f, const Expr& x, Integrator& integrator) {
  Exprs choices;
  for (const Expr& part : parts_where(f, [&x](const Expr& e) { return contains(e, x) && e != x; })) {
    if (!part.is(Kind::call) && !part.is(Kind::pow)) continue;
    for (const Expr& inner : part.args()) choices.push_back(affine(inner, x).core);
    if (!is_rational_function(part, x)) choices.push_back(part);
    if (part.is_among(kPrimitives)) choices.push_back(part.args().back());
  }
  std::erase_if(choices, [&](const Expr& u) { return !contains(u, x) || as_line(u, x) || u == f || !is_scalar(u); });
  std::ranges::sort(choices,
                    [](const Expr& a, const Expr& b) { return std::pair(b.weight(), b) < std::pair(a.weight(), a); });
  choices.erase(std::unique(choices.begin(), choices.end()), choices.end());
  choices.resize(std::min(choices.size(), kMostInnerFunctions));
  for (const Expr& u : choices) {
    const Expr t = symbol_for(u);
    const std::optional<Expr> g = in_terms_of(f, u, x, t);
    // The integral is then the same in any other variable.
    if (g && (g->weight() < f.weight() || !is_algebraic(*g, t))) return integrator.substituting(*g, t, u);
  }
  return std::nullopt;
}

// Parts, for h*D'/D^k, if h' has a factor D.
std::optional<Expr> by_lowering_denominator(const Expr& f, const Expr& x, Integrator& integrator) {
  for (const Expr& factor : factors_of(f)) {
    if (!factor.is(Kind::pow) || factor[1] != -2 || !factor[0].is(Kind::add) || is_algebraic(factor, x)) continue;
    const Expr& below = factor[0];
    const Expr h = factored(f / (factor * derivative(below, x)));
    const Expr rest = factored(derivative(h, x) / below);
    const auto has_sum_below = [&x](const Expr& e) {
      return e.is(Kind::pow) && e[0].is(Kind::add) && looks_negative(e[1]) && !is_algebraic(e, x);
    };
    if (std::ranges::any_of(factors_of(rest), has_sum_below)) continue;
    if (const std::optional<Expr> found = integrator.integral(rest, x)) return *found - h / below;
  }
  return std::nullopt;
}

// atanh(tanh(a + b*x)) and its kin are b*x plus a term whose derivative is 0.
std::optional<Expr> by_constant_slope(const Expr& f, const Expr& x, Integrator& integrator) {
  const Exprs found = parts_where(f, [&x](const Expr& e) {
    const bool undoes = (e.is_among("atanh acoth") && e[0].is_among("tanh coth")) ||
                        (e.is_among("atan acot") && e[0].is_among("tan cot"));
    return undoes && as_line(e[0][0], x);
  });
  if (found.size() != 1) return std::nullopt;
  const Expr& v = found[0];
  const int sign = v.is_call("acot") == v[0].is_call("cot") ? 1 : -1;
  const Expr rise = sign * affine(v[0][0], x).scale * x;
  const Expr k = fresh_symbol(0);
  const Expr g = substitute(f, v, k + rise);
  const std::optional<Expr> whole = integrator.integral(g, x);
  if (!whole) return std::nullopt;
  const Expr plain = rewrite_up(substitute(*whole, k, v - rise), [&](const Expr& part) {
    return part.is(Kind::add) && contains(part, v) ? briefest({part, expand(part)}) : part;
  });
  // Parts never need the other term, but only the powers of the function.
  const auto [power, amplitude] = split_factors(f, [&v](const Expr& e) { return contains(e, v); });
  const auto [base, exponent] = base_and_exponent(power);
  if (base != v || !exponent.is_integer() || exponent.value() < 0) return plain;
  Exprs terms;
  Expr inner = amplitude;
  for (Expr n = exponent, factor = 1; factor != 0; factor = -factor * n * rise / x, n = n - 1) {
    const std::optional<Expr> next = integrator.integral(inner, x);
    if (!next || holds_call(*next, kPrimitives, x)) return plain;
    inner = *next;
    terms.push_back(factor * inner * pow(v, n));
  }
  return briefest({add(terms), plain});
}

// With w = lambertw(a*L^n) for a linear L, L^k is (w*exp(w))^(k/n) times a factor whose derivative is 0.
std::optional<Expr> by_lambert_function(const Expr& f, const Expr& x, Integrator& integrator) {
  const std::optional<OfOneCall> parts = of_one_call(f, x, "lambertw");
  if (!parts) return std::nullopt;
  const Expr& lambert = parts->unit.core;
  const bool is_linear = as_line(lambert[0], x).has_value();
  const auto [scale, power] = is_linear ? std::pair(Expr(1), lambert[0]) : split_free_factor(lambert[0], x);
  const auto [line, n] = is_linear ? std::pair(power, Expr(1)) : base_and_exponent(power);
  const auto powers =
      as_line(line, x) && !contains(n, x) ? in_powers_of(parts->amplitude * line, line, x) : std::nullopt;
  if (!powers) return std::nullopt;
  const Expr w = fresh_symbol();
  const Expr function = substitute(parts->function, parts->s, parts->unit.offset + parts->unit.scale * w);
  Exprs terms;
  for (const auto& [coefficient, k] : *powers) {
    const Expr s = compact(k / n);
    const std::optional<Expr> found = integrator.integral(pow(w, s - 1) * (1 + w) * exp(s * w) * function, w);
    if (!found) return std::nullopt;
    const Expr varying = pow(line, k) * pow(w, -s) / exp(s * w);
    for (const Expr& term : spread(*found, w)) {
      const bool is_constant = s.is_integer() && !contains(term, exp(s * w));
      terms.push_back(coefficient / (n * affine(line, x).scale) * term * (is_constant ? pow(scale, -s) : varying));
    }
  }
  return substitute(add(terms), w, lambert);
}

}  // namespace reckon::transcendental
