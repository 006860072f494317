// Euler's two integrals give the exponentials, waves and binomials. A ratio of exponentials is a geometric series,
// which is integrated term by term. Special functions are looked up among the Mellin pairs. A power x^n in the
// argument is taken out by substitution.
#include "math/areas/integrals/mellin_kernels.h"

#include "math/areas/mellin/laurent.h"
#include "math/areas/mellin/products.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr long kHighestRootOfUnity = 12;  // Past it, the sum has more values of zeta than can be read.
constexpr long kHighestRepeatedPole = 8;
constexpr long kHighestDegreeInExponential = 48;

// An exponential, a wave, or one of each.
std::optional<Expr> of_damped_wave(const Expr& g, const Expr& x, const Expr& s, CasePremises& premises) {
  Expr exponent = 0;
  Expr wave = 1;
  for (const Expr& factor : factors_of(g)) {
    if (!factor.is_exp() && (wave != 1 || !factor.is_among("sin cos"))) return std::nullopt;
    (factor.is_exp() ? exponent : wave) = factor.is_exp() ? factor[1] : factor;
  }
  const std::optional<Exprs> c = coefficients(expand(exponent * x), x);
  if (!c || c->size() > 3 || c->size() == 1 || c->size() == 2) return std::nullopt;
  const Expr rate = c->empty() ? 0 : -(*c)[2];
  const Expr scale = c->empty() ? 1 : exp((*c)[1]);
  if (!c->empty() && (*c)[0] != 0) {
    if (wave != 1) return std::nullopt;
    premises.need_positive(rate);
    premises.need_positive(-(*c)[0]);
    return scale * formula("2*(w/v)^(u/2)*besselk(u, 2*sqrt(v*w))", {s, rate, -(*c)[0]});
  }
  const Expr common = scale * call("gamma", {s});
  if (wave == 1) {
    need_no_growth(rate, premises);
    return common * pow(rate, -s);
  }
  const auto line = slope_and_offset(wave[0], x);
  if (!line || !premises.is_real(line->first)) return std::nullopt;
  const auto& [speed, phase] = *line;
  if (rate != 0) {
    premises.need_positive(rate);
    return common * pow(rate * rate + speed * speed, -s / 2) *
           call(wave.name(), {phase + s * call("atan", {speed / rate})});
  }
  premises.need_nonzero(speed);
  return common * pow(abs(speed), -s) *
         formula(wave.is_call("sin") ? "sin(w)*cos(pi*u/2) + sign(v)*cos(w)*sin(pi*u/2)"
                                     : "cos(w)*cos(pi*u/2) - sign(v)*sin(w)*sin(pi*u/2)",
                 {s, speed, phase});
}

std::optional<Expr> of_binomial(const Expr& g, const Expr& x, const Expr& s, CasePremises& premises) {
  const auto [base, power] = base_and_exponent(g);
  const auto line = contains(power, x) ? std::nullopt : slope_and_offset(base, x);
  if (!line || line->second == 0) return std::nullopt;
  const Expr ratio = line->second / line->first;
  const Expr scale = pow(line->second, power);
  if (premises.sign(ratio) > 0) return scale * formula("w^u*gamma(u)*gamma(-v - u)/gamma(-v)", {s, power, ratio});
  // A principal value. The whole integral converges only if the other terms cancel this pole.
  if (power == -1) return scale * formula("v^u*cos(pi*u)*gamma(u)*gamma(1 - u)", {s, -ratio});
  return std::nullopt;
}

// The sum of binomial(n + order - 1, order - 1)/(n + shift)^s over n from 0 on. A term with n + shift = 0 is a power of
// x alone, and so adds nothing.
Expr weighted_zeta(const Expr& s, const Expr& shift, long order, CasePremises& premises) {
  if (shift != 0) premises.need_positive(shift);
  const Expr z = fresh_symbol();
  Expr weight = 1;
  for (long k = 1; k < order; ++k) weight = weight * (z - shift + k) / k;
  const Exprs c = coefficients(weight, z).value_or(Exprs());
  Exprs terms;
  for (long k = 0; k < std::ssize(c); ++k) terms.push_back(c[k] * hurwitz_zeta(s - k, shift == 0 ? 1 : shift));
  return add(terms);
}

// A sum of exponentials, as the coefficient of each rate of decay.
std::optional<std::map<Expr, Expr>> by_rates(const Expr& sum, const Expr& x) {
  std::map<Expr, Expr> rates;
  for (const auto& [part, coefficient] : collect_terms(expand(sum), {x})) {
    const auto line = part.is_exp() ? slope_and_offset(part[1], x) : std::nullopt;
    if (!line && part != 1) return std::nullopt;
    Expr& total = rates[line ? expand(-line->first) : 0];
    total = total + coefficient * (line ? exp(line->second) : 1);
  }
  return rates;
}

// exp(-lowest*x) times a polynomial in q = exp(-step*x).
struct ExponentialPolynomial {
  Expr lowest;
  Expr step;
  Expr polynomial;
};

std::optional<ExponentialPolynomial> in_one_exponential(const std::map<Expr, Expr>& rates, const Expr& q,
                                                        CasePremises& premises) {
  if (rates.size() < 2) return std::nullopt;
  const Expr& first = rates.begin()->first;
  const Expr gap = expand(rates.rbegin()->first - first);
  const Expr unit = premises.sign(gap) * gap;
  std::map<Rational, Expr> counts;
  Integer parts = 1;
  for (const auto& [rate, coefficient] : rates) {
    const Expr count = cancel((rate - first) / unit);
    if (!count.is_number()) return std::nullopt;
    counts[count.value()] = coefficient;
    parts = lcm(parts, count.value().get_den());
  }
  const Rational least = counts.begin()->first;
  if ((counts.rbegin()->first - least) * parts > kHighestDegreeInExponential) return std::nullopt;
  Exprs terms;
  for (const auto& [count, coefficient] : counts)
    terms.push_back(coefficient * pow(q, Rational((count - least) * parts)));
  return ExponentialPolynomial{first + least * unit, unit / parts, add(terms)};
}

// If its roots are all roots of unity, so is their product, and no parameter can move them.
bool may_have_only_roots_of_unity(const Expr& polynomial, const Expr& q) {
  const Exprs c = coefficients(polynomial, q).value_or(Exprs());
  const Exprs monic = mapped(c, [&c](const Expr& each) { return cancel(each / c.back()); });
  return !c.empty() && !list(monic).has_symbols() && abs(monic[0]) == 1;
}

std::optional<Expr> of_exponential_ratio(const Expr& g, const Expr& x, const Expr& s, CasePremises& premises) {
  Exprs above;
  Exprs below;
  for (const Expr& factor : factors_of(in_exponentials(in_sines_and_cosines(g), "sinh cosh"))) {
    const auto [base, power] = base_and_exponent(factor);
    const bool divides = base.is(Kind::add) && power.is_integer() && power.known(kNegative);
    (divides ? below : above).push_back(divides ? 1 / factor : factor);
  }
  const auto numerator = by_rates(mul(above), x);
  const auto rates = numerator ? by_rates(mul(below), x) : std::nullopt;
  const Expr q = fresh_symbol();
  const auto denominator = rates ? in_one_exponential(*rates, q, premises) : std::nullopt;
  if (!numerator || !denominator) return std::nullopt;
  const auto& [lowest, step, polynomial] = *denominator;
  const long highest = may_have_only_roots_of_unity(polynomial, q) ? kHighestRepeatedPole : 0;
  for (long order = 1; order <= highest; ++order) {
    for (long cycle = 1; cycle <= kHighestRootOfUnity; ++cycle) {
      const auto [cofactor, remainder] = divide(expand(pow(1 - pow(q, cycle), order)), polynomial, q);
      if (remainder != 0) continue;
      const auto spread = by_rates(mul(above) * exp(lowest * x) * substitute(cofactor, q, exp(-step * x)), x);
      if (!spread) return std::nullopt;
      Exprs terms;
      for (const auto& [rate, coefficient] : *spread)
        terms.push_back(coefficient * weighted_zeta(s, expand(rate / (cycle * step)), order, premises));
      return call("gamma", {s}) * pow(cycle * step, -s) * add(terms);
    }
  }
  const auto line = slope_and_offset(polynomial, q);
  if (!line || numerator->size() != 1 || expand(numerator->begin()->first - lowest - step) != 0) return std::nullopt;
  const Expr z = -line->first / line->second;
  premises.need_positive(1 - z);
  return numerator->begin()->second * formula("-gamma(u)*polylog(u, v)/(w*p^u)", {s, z, line->first, step});
}

std::optional<Expr> of_beta_kind(const Expr& g, const Expr& x, const Expr& s, CasePremises& /*premises*/) {
  const auto [base, power] = base_and_exponent(g);
  const auto line = contains(power, x) ? std::nullopt : slope_and_offset(base, x);
  if (!line || cancel(line->first + line->second) != 0) return std::nullopt;
  return formula("w^v*gamma(u)*gamma(v + 1)/gamma(u + v + 1)", {s, power, line->second});
}

using Transform = std::optional<Expr> (*)(const Expr& g, const Expr& x, const Expr& s, CasePremises& premises);

std::optional<Expr> in_some_power(const std::vector<Transform>& transforms, const Expr& g, const Expr& x, const Expr& s,
                                  bool may_turn_round, CasePremises& premises) {
  Exprs exponents = {1};
  for (const Expr& power : parts_where(g, [&x](const Expr& e) { return e.is(Kind::pow) && e[0] == x; })) {
    if (!contains(power[1], x)) exponents.push_back(power[1]);
  }
  for (const Expr& n : exponents) {
    const Expr plain = n == 1 ? g : substitute(g, x, pow(x, 1 / n));
    for (const Transform transform : transforms) {
      const std::optional<Expr> found = transform(plain, x, s / n, premises);
      if (!found) continue;
      const int sign = premises.sign(n);
      return sign > 0 || may_turn_round ? std::optional(*found * sign / n) : std::nullopt;
    }
  }
  return std::nullopt;
}

}  // namespace

void need_no_growth(const Expr& rate, CasePremises& premises) {
  const Expr damping = premises.is_real(rate) ? rate : call("re", {rate});
  damping == 0 ? premises.need_nonzero(rate) : premises.need_positive(damping);
}

std::optional<Expr> mellin_on_half_line(const Expr& g, const Expr& x, const Expr& s, CasePremises& premises) {
  if (g == 1) return 0;
  const auto elementary = in_some_power({of_damped_wave, of_binomial, of_exponential_ratio}, g, x, s, true, premises);
  return elementary ? elementary : mellin_of_one(g, x, s, premises.signs());
}

std::optional<Expr> mellin_on_unit_range(const Expr& g, const Expr& x, const Expr& s, CasePremises& premises) {
  return g == 1 ? 1 / s : in_some_power({of_beta_kind}, g, x, s, false, premises);
}

}  // namespace reckon
