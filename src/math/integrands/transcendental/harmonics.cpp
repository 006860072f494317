// An algebraic amplitude times a polynomial in exponentials, sines and cosines.
//
// Products of waves are sums of waves. A harmonic, exp(p*v)*(a*cos(q*v) + b*sin(q*v)), keeps its shape when it is
// integrated by v. With v = L^n for a linear L, parts then move the m of L^m in steps of n, until s = (m + 1)/n is 1
// (elementary), 0 (Ei, Si, Ci) or 1/2 (erf, Fresnel's integrals). Any other s gives the incomplete gamma function.
#include <algorithm>

#include "math/arith/polynomial.h"
#include "math/integrands/transcendental/reduction.h"
#include "math/integrands/transcendental/steps.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon::transcendental {
namespace {

constexpr Heads kSines = "sin cos sinh cosh";
constexpr long kMostStepsWithParameters = 4;  // One incomplete gamma function is then far shorter.

constexpr long kHighestDegreeWrittenOut = 1000;  // Its answer has a million digits.

struct Argument {  // constant + rate*line^degree.
  Expr constant;
  Expr rate;
  Expr line;
  Expr degree;
};

std::optional<Argument> as_argument(const Expr& e, const Expr& x) {
  const auto [offset, scale, core] = affine(e, x);
  if (scale == 0 || (scale.is(Kind::add) && expand(scale) == 0)) return Argument{offset, 0, x, 1};
  const auto [base, exponent] = base_and_exponent(core);
  if (!contains(exponent, x) && as_line(base, x)) return Argument{offset, scale, base, exponent};
  if (!is_rational_function(e, x)) return std::nullopt;
  const auto [above, below] = is_polynomial(e, x) ? std::pair(e, Expr(1)) : numerator_and_denominator(e);
  const Exprs c = coefficients(above, x).value_or(Exprs());
  if (const std::optional<Affine> line = as_line(below, x); line && c.size() == 2)
    return Argument{compact(c[1] / line->scale), factored(c[0] - c[1] * line->offset / line->scale), below, -1};
  if (below != 1 || c.size() < 2) return std::nullopt;
  const long degree = std::ssize(c) - 1;
  if (degree == 1) return Argument{c[0], c[1], x, 1};
  const Expr lead = compact(c.back());
  const Expr shift = factored(c[degree - 1] / (degree * c.back()));
  const auto [line, divisor] = numerator_and_denominator(x + shift);
  const Expr constant = factored(e - c.back() * pow(x + shift, degree));
  if (contains(constant, x)) return std::nullopt;
  return Argument{briefest({constant, c[0] - lead * pow(shift, degree)}), lead / pow(divisor, degree), line, degree};
}

// exp(a*log(b)) is b^a.
Expr exponential_of(const Expr& e) {
  return mul(mapped(terms_of(e), [](const Expr& term) {
    const auto [logarithm, rest] = split_factors(term, [](const Expr& factor) { return factor.is_call("log"); });
    return logarithm.is_call("log") ? pow(logarithm[0], rest) : exp(term);
  }));
}

Expr product_of_waves(const Expr& a, const Expr& b) {
  const bool is_circular = a.is_among(kCircular);
  const auto wave = [is_circular](const std::string& name, const Expr& angle) {
    return call(is_circular ? name : name + "h", {angle});
  };
  const bool first = a.is_among("sin sinh");
  const bool second = b.is_among("sin sinh");
  const Expr sum = a[0] + b[0];
  const Expr difference = a[0] - b[0];
  if (first != second) return (wave("sin", sum) + (first ? 1 : -1) * wave("sin", difference)) / 2;
  return (wave("cos", sum) + (first ? -1 : 1) * wave("cos", difference)) / (first && is_circular ? -2 : 2);
}

// A sum whose terms have at most one wave each. All waves are of one kind.
std::optional<Expr> linearised(const Expr& e, const Expr& x) {
  if (is_algebraic(e, x) || (e.is(Kind::pow) && !contains(e[0], x)) || e.is_among(kSines)) return e;
  const long count = e.is(Kind::pow) ? e[1].small_integer().value_or(0) : 1;
  if (e.is(Kind::call) || count < 1 || count > kHighestPower) return std::nullopt;
  Exprs parts;
  for (const Expr& part : e.is(Kind::pow) ? Exprs{e[0]} : e.args()) {
    const std::optional<Expr> found = linearised(part, x);
    if (!found) return std::nullopt;
    parts.insert(parts.end(), count, *found);
  }
  if (e.is(Kind::add)) return add(parts);
  const auto is_wave = [&x](const Expr& factor) { return factor.is_among(kSines) && contains(factor, x); };
  Expr total = 1;
  for (const Expr& part : parts) {
    Exprs terms;
    for (const Expr& left : terms_of(total)) {
      const auto [a, left_rest] = split_factors(left, is_wave);
      for (const Expr& right : terms_of(part)) {
        const auto [b, right_rest] = split_factors(right, is_wave);
        for (const Expr& wave : a == 1 || b == 1 ? Exprs{a * b} : terms_of(product_of_waves(a, b)))
          terms.push_back(mul({left_rest, right_rest, wave}));
      }
    }
    total = add(terms);
  }
  return total;
}

// scale*carrier*(cosine*cos(phase) + sine*sin(phase)), or its hyperbolic kin.
struct Harmonic {
  Expr carrier;
  Expr phase;
  bool is_circular;
  Argument growth;  // The logarithm of the carrier.
  Argument turn;    // The phase, in the same power of the same line.
  Expr cosine;
  Expr sine;
  Expr scale = 1;

  Expr cos_of(const Expr& angle) const { return call(is_circular ? "cos" : "cosh", {angle}); }
  Expr sin_of(const Expr& angle) const { return call(is_circular ? "sin" : "sinh", {angle}); }
  Expr times(const Expr& factor) const {
    const Expr common = mul({factor, scale, carrier});
    return turn.rate == 0 ? common : mul({common, cosine, cos_of(phase)}) + mul({common, sine, sin_of(phase)});
  }
  Expr determinant() const { return pow(growth.rate, 2) + (is_circular ? 1 : -1) * pow(turn.rate, 2); }

  // Differentiates (1) or integrates (-1) by the power of the line.
  void step(int direction) {
    const int sign = is_circular ? -1 : 1;
    const Expr& p = growth.rate;
    const Expr& q = turn.rate;
    if (q == 0) {
      scale = scale * pow(p, direction);
    } else if (p == 0) {
      scale = scale * pow(q, direction);
      const Expr old = std::exchange(cosine, (direction == 1 ? 1 : sign) * sine);
      sine = (direction == 1 ? sign : 1) * old;
    } else {
      const Expr old = std::exchange(cosine, expand(p * cosine + direction * q * sine));
      sine = expand(p * sine + direction * sign * q * old);
      if (direction == -1) scale = scale / determinant();
    }
  }

  Harmonic along(const Expr& line, const Expr& x) const {  // Of a linear one.
    const Affine form = affine(line, x);
    Harmonic moved = *this;
    for (Argument* each : {&moved.growth, &moved.turn})
      *each = {each->constant - each->rate * form.offset / form.scale, each->rate / form.scale, line, 1};
    return moved;
  }
};

// The integral by the line L of L^m*exp(rate*L^n), with s = (m + 1)/n.
Expr special_of_exponential(const Argument& a, const Expr& m, const Expr& s) {
  const Expr inside = a.rate * pow(a.line, a.degree);
  const Expr factor = exponential_of(a.constant) / a.degree;
  if (s == 0) return factor * call("Ei", {inside});
  if (s == rational(1, 2)) {
    const bool falls = looks_negative(a.rate);
    const Expr root = any_root(falls ? -a.rate : a.rate);
    return factor * sqrt(pi()) * call(falls ? "erf" : "erfi", {root * pow(a.line, m + 1)}) / root;
  }
  const Expr power = s.is_integer() ? pow(-a.rate, -s) : pow(a.line, m + 1) * pow(-inside, -s);
  return -factor * power * call("uppergamma", {s, -inside});
}

Expr special_of(const Harmonic& h, const Expr& m, const Expr& s) {
  const auto& [shift, rate, line, degree] = h.turn;
  if (rate == 0) return h.scale * special_of_exponential(h.growth, m, s);
  const bool is_fresnel = s == rational(1, 2) && h.is_circular && !contains(rate, imaginary_unit());
  if (h.growth.rate != 0 || (s != 0 && !is_fresnel)) {
    Exprs halves;
    for (const int sign : {1, -1}) {
      const Expr unit = sign * (h.is_circular ? imaginary_unit() : Expr(1));
      const Argument joined = {h.growth.constant + unit * shift, h.growth.rate + unit * rate, line, degree};
      halves.push_back(h.scale * (h.cosine + h.sine / unit) / 2 * special_of_exponential(joined, m, s));
    }
    return add(halves);
  }
  const Expr even = h.cosine * h.cos_of(shift) + h.sine * h.sin_of(shift);
  const int sign = looks_negative(rate) ? -1 : 1;
  const Expr odd = sign * (h.sine * h.cos_of(shift) + (h.is_circular ? -1 : 1) * h.cosine * h.sin_of(shift));
  const Expr factor = h.scale * h.carrier / degree;
  if (s == 0) {
    const Expr inside = sign * rate * pow(line, degree);
    return factor * formula(h.is_circular ? "v*Ci(u) + w*Si(u)" : "v*Chi(u) + w*Shi(u)", {inside, even, odd});
  }
  const Expr root = any_root(2 * sign * rate) / sqrt(pi());
  return 2 * factor / root * formula("v*fresnelc(u) + w*fresnels(u)", {root * pow(line, m + 1), even, odd});
}

// Of factor*L^m times the harmonic.
Expr of_power(Harmonic h, Expr m, const Expr& factor, const Expr& x) {
  const Expr line = h.turn.line;
  const Expr n = h.turn.degree;
  Expr s = (m + 1) / n;
  if (!s.is_number()) s = compact(s);
  h.scale = h.scale * factor / affine(line, x).scale;
  Exprs terms;
  const bool is_lone_exponential = h.turn.rate == 0 && h.growth.rate.has_symbols() && n != 1;
  const long most_steps =
      is_lone_exponential && !(s.is_integer() && s.value() > 0) ? kMostStepsWithParameters : kHighestPower;
  if ((2 * s).is_integer() && ::abs(s.value()) < most_steps) {
    for (; s.value() >= 1; s = s - 1, m = m - n) {
      h.step(-1);
      terms.push_back(h.times(pow(line, m + 1 - n) / n));
      if (s == 1) return add(terms);
      h.scale = h.scale * (1 - s);
    }
    for (; s.value() < 0; s = s + 1, m = m + n) {
      terms.push_back(h.times(pow(line, m + 1) / (s * n)));
      h.step(1);
      h.scale = -h.scale / s;
    }
  }
  terms.push_back(special_of(h, m, s));
  return add(terms);
}

std::optional<Expr> of_powers(const Harmonic& h, const Expr& amplitude, const Expr& x) {
  const auto powers = in_powers_of(amplitude, h.turn.line, x);
  if (!powers) return std::nullopt;
  Exprs terms;
  for (const auto& [coefficient, exponent] : *powers) terms.push_back(of_power(h, exponent, coefficient, x));
  return add(terms);
}

std::optional<Expr> of_linear(Harmonic h, Expr amplitude, const Expr& x) {
  Exprs terms;
  if (is_polynomial(amplitude, x)) {
    if (split_free_factor(amplitude, x).second.is(Kind::mul)) amplitude = expand(amplitude);
    Harmonic raised = h;
    for (Expr rest = amplitude; rest != 0; rest = -derivative(rest, x)) {
      if (std::ssize(terms) > kHighestDegreeWrittenOut) return of_powers(h, amplitude, x);
      raised.step(-1);
      terms.push_back(raised.times(rest));
    }
    return add(terms);
  }
  for (const Expr& factor : factors_of(amplitude)) {
    if (is_polynomial(factor, x) || !factor.is(Kind::pow) || !as_line(factor[0], x)) continue;
    if (auto found = of_powers(h.along(factor[0], x), amplitude, x)) return found;
  }
  if (!is_rational_function(amplitude, x)) return of_powers(h, amplitude, x);
  const auto [above, below] = numerator_and_denominator(amplitude);
  const auto [whole, proper] = divide(above, below, x);
  const std::optional<Expr> elementary = of_linear(h, whole, x);
  if (!elementary) return std::nullopt;
  terms.push_back(*elementary);
  for (Expr fraction = proper / below; fraction != 0; h.step(1)) {
    const Reduction parts = reduced(fraction, x);
    for (const auto& [place, residue] : simple_poles(parts.rest, x)) {
      const Expr line = is_rational_in_symbols(place) ? numerator_and_denominator(x - place).first : x - place;
      terms.push_back(of_power(h.along(line, x), -1, residue * affine(line, x).scale, x));
    }
    terms.push_back(h.times(add(mapped(parts.pieces, compact))));
    fraction = -add(parts.pieces);
  }
  return add(terms);
}

std::optional<Expr> of_sum(const Expr& amplitude, const Expr& sum, const Expr& x, Integrator& integrator);

std::optional<Expr> of_kernel(const Expr& amplitude, const Expr& kernel, const Expr& x, Integrator& integrator) {
  const auto [wave, carrier] = split_factors(kernel, [](const Expr& factor) { return factor.is(Kind::call); });
  Exprs exponents;
  for (const Expr& factor : factors_of(carrier)) exponents.push_back(factor == 1 ? 0 : factor[1] * log(factor[0]));
  const Expr phase = wave == 1 ? 0 : wave[0];
  std::optional<Argument> growth = as_argument(add(exponents), x);
  std::optional<Argument> turn = as_argument(phase, x);
  if (!growth || !turn) return std::nullopt;
  if (growth->rate == 0 && turn->rate == 0) {
    const std::optional<Expr> found = integrator.integral(amplitude, x);
    return found ? std::optional(*found * substitute(kernel, x, 1)) : std::nullopt;
  }
  if (growth->rate == 0) growth = {growth->constant, 0, turn->line, turn->degree};
  if (turn->rate == 0) turn = {0, 0, growth->line, growth->degree};
  const int is_sine = wave.is_among("sin sinh") ? 1 : 0;
  const Harmonic h = {carrier, phase, wave.is_among(kCircular), *growth, *turn, 1 - is_sine, is_sine};
  const bool is_mixed = growth->rate != 0 && turn->rate != 0;
  // In resonance w' - 2*p*w is constant. This form needs no sign, where the frequency is a modulus.
  if (is_mixed && has_call(phase, "abs") && !contains(amplitude, x) && as_line(phase, x) &&
      as_line(add(exponents), x) && expand(h.determinant()) == 0)
    return amplitude * (x * kernel + (kernel - x * derivative(kernel, x)) / (2 * growth->rate));
  if (growth->line != turn->line || growth->degree != turn->degree || (is_mixed && expand(h.determinant()) == 0))
    return of_sum(amplitude, carrier * in_exponentials(wave, kSines), x, integrator);
  if (turn->line == x && turn->degree == 1) return of_linear(h, amplitude, x);
  return of_powers(h, amplitude, x);
}

std::optional<Expr> of_sum(const Expr& amplitude, const Expr& sum, const Expr& x, Integrator& integrator) {
  const std::optional<Expr> flat = linearised(sum, x);
  if (!flat) return std::nullopt;
  std::map<Expr, Exprs> cofactors;
  for (const Expr& term : terms_of(*flat)) {
    auto [cofactor, kernel] = split_factors(term, [&x](const Expr& factor) { return is_algebraic(factor, x); });
    cofactors[kernel].push_back(std::move(cofactor));
  }
  Exprs terms;
  for (const auto& [kernel, parts] : cofactors) {
    const auto [constant, rest] = split_free_factor(compact(add(parts)), x);
    const std::optional<Expr> found = of_kernel(amplitude * rest, kernel, x, integrator);
    if (!found) return std::nullopt;
    terms.push_back(constant * *found);
  }
  return add(terms);
}

}  // namespace

std::optional<Expr> by_harmonics(const Expr& f, const Expr& x, Integrator& integrator) {
  auto [amplitude, rest] = split_factors(f, [&x](const Expr& factor) { return is_algebraic(factor, x); });
  const Exprs kernels = kernels_of(rest, x);
  const auto is_hyperbolic = [](const Expr& kernel) { return kernel.is_among(kHyperbolic); };
  const bool is_mixed = !std::ranges::all_of(kernels, is_hyperbolic);
  Substitution forms;
  for (const Expr& kernel : kernels) {
    if (is_mixed && is_hyperbolic(kernel)) {
      forms[kernel] = in_exponentials(kernel, kHyperbolic);
    } else if (kernel.is_among(kWaves)) {
      // Sums of angles must cancel as they are written.
      const bool is_bracketed = kernels.size() > 1 && as_line(kernel[0], x);
      const Expr wave = is_bracketed ? call(kernel.name(), {expand(kernel[0])}) : kernel;
      forms[kernel] = wave.is_among(kSines) ? wave : in_sines_and_cosines(wave);
    }
  }
  const std::optional<Expr> found = of_sum(amplitude, substitute(rest, forms), x, integrator);
  return found ? std::optional(gathered(*found, x)) : std::nullopt;
}

}  // namespace reckon::transcendental
