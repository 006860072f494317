// Integrals of a sum add up if each converges. A convergent integral over a range may be folded onto half of it: about
// its middle, or by x -> 1/x on (0, inf).
//
// Over whole half turns, cos(k*u) picks one term out of the cosine series of a function of cos(u). The series of
// log(a + b*cos(u)) and of its derivative are geometric, and that of exp(b*cos(u)) defines Bessel's functions.
// That of log(abs(2*sin(u))), integrated term by term, gives Clausen's function on any range.
#include "math/areas/integrals/divergence.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

// u^a and u^(-a) are made powers of one symbol, so that they can cancel.
Expr over_common_powers(const Expr& e, const Expr& x) {
  Substitution names;
  Substitution back;
  const Expr named = rewrite_down(e, [&](const Expr& part) -> std::optional<Expr> {
    if (!part.is(Kind::pow) || part[1].is_integer() || !contains(part, x)) return std::nullopt;
    const int sign = looks_negative(part[1]) ? -1 : 1;
    const Expr power = pow(part[0], sign * part[1]);
    const Expr& name = names.try_emplace(power, fresh_symbol()).first->second;
    back[name] = power;
    return pow(name, sign);
  });
  return substitute(factored(named), back);
}

// The sum of f and its image, if that is any simpler to integrate than the two apart.
std::optional<Expr> folded(const Integral& half, const Expr& image, const Scope& scope) {
  const auto plain = [&](const Expr& e) {
    const Expr flat = rewrite_up(substitute(e, half.x, half.range().signed_variable()), [](const Expr& part) {
      return part.is_among(kCircular) ? call(part.name(), {expand(part[0])}) : part;
    });
    return substitute(with_split_powers(in_sines_and_cosines(flat), half.range(), scope), half.x, half.x);
  };
  const Expr own = plain(half.f);
  // Over a proper range, an antiderivative of an even function does as well, and the kernel can follow it.
  if (plain(image) == own && is_proper(half)) return std::nullopt;
  const Expr sum = own + plain(image);
  const Expr shortest = std::ranges::min({sum, over_common_powers(sum, half.x)}, {}, &Expr::weight);
  const Expr varying = split_free_factor(shortest, half.x).second;
  return varying.weight() <= own.weight() ? std::optional(shortest) : std::nullopt;
}

// Each is an integral, and what its integrand gains from the rest of the range.
std::vector<std::pair<Integral, Expr>> folds_of(const Integral& integral) {
  const auto& [f, x, low, high] = integral;
  if (low == 0 && high == infinity()) return {{{f, x, 0, 1}, substitute(f, x, 1 / x) / (x * x)}};
  if (low == -infinity() && high == infinity()) return {{{f, x, 0, high}, substitute(f, x, -x)}};
  if (!integral.range().is_finite()) return {};
  const Integral half = low == 0 ? Integral{f, x, 0, high / 2} : Integral{f, x, (low + high) / 2, high};
  std::vector<std::pair<Integral, Expr>> folds = {{half, substitute(f, x, low + high - x)}};
  // For x = tan(u), this turns u about the middle of its range. It is the mean of the two that is integrated.
  if (low == 0 && high == 1 && contains(f, 1 + x * x))
    folds.push_back({{f / 2, x, 0, 1}, substitute(f, x, (1 - x) / (1 + x)) / pow(1 + x, 2)});
  return folds;
}

// The integral of cos(k*u)*g over u from 0 to pi, where g is a function of the symbol c = cos(u).
std::optional<Expr> cosine_coefficient(const Expr& g, const Expr& c, const Expr& k, CasePremises& premises) {
  const bool is_reciprocal = g.is(Kind::pow) && g[1] == -1;
  if (!is_reciprocal && !g.is_exp() && !g.is_call("log")) return std::nullopt;
  const auto line = slope_and_offset(g.is_exp() ? g[1] : g[0], c);
  if (!line) return std::nullopt;
  const auto& [b, a] = *line;
  if (g.is_exp()) return pi() * exp(a) * call("besseli", {k, b});
  // The base has no zero, but for one of a logarithm at an end of the half turn.
  const int signs = premises.sign(a + b) + premises.sign(a - b);
  if (is_reciprocal ? std::abs(signs) < 2 : signs < 1) return std::nullopt;
  const Expr root = (signs > 0 ? 1 : -1) * sqrt(factored(a * a - b * b));
  const Expr decay = k == 0 ? 1 : pow(-b / (a + root), abs(k));
  if (is_reciprocal) return pi() * decay / root;
  if (k == 0) return pi() * log((a + root) / 2);
  premises.need_nonzero(k);
  return -pi() * decay / abs(k);
}

// The sum of sin(k*angle)/k^2.
Expr clausen(const Expr& angle) {
  if (expand(angle / pi()).known(kInteger)) return 0;
  return call("im", {call("polylog", {2, exp(expand(imaginary_unit() * angle))})});
}

// The integral of log(wave), for a sine, a cosine or the size of one.
std::optional<Expr> logarithm_of_wave(const Expr& argument, const OpenRange& range, CasePremises& premises) {
  const Expr& wave = argument.is_call("abs") ? argument[0] : argument;
  const auto line = wave.is_among("sin cos") ? slope_and_offset(wave[0], range.x) : std::nullopt;
  if (!line) return std::nullopt;
  const Expr angle = wave[0] + (wave.is_call("cos") ? pi() / 2 : 0);
  const Expr ends = list({substitute(angle, range.x, range.from), substitute(angle, range.x, range.to)});
  if (!premises.is_real(ends[0]) || !premises.is_real(ends[1])) return std::nullopt;
  premises.need_nonzero(line->first);
  if (wave == argument && (!zeros_inside(wave, range, premises).empty() || sign_inside(wave, range, premises) <= 0))
    return std::nullopt;
  return (clausen(2 * ends[0]) - clausen(2 * ends[1])) / (2 * line->first) - (range.to - range.from) * log(2);
}

}  // namespace

std::optional<Expr> by_folding(const Integral& integral, CasePremises& premises) {
  for (auto [half, image] : folds_of(integral)) {
    const std::optional<Expr> sum = folded(half, image, premises.scope());
    if (!sum) continue;
    half.f = *sum;
    std::optional<Expr> value = finite_value(half, premises);
    if (!value && half.low == 0 && half.high == pi()) value = by_folding(half, premises);
    if (!value) continue;
    need_convergence(integral, premises);
    return value;
  }
  return std::nullopt;
}

std::optional<Expr> by_linearity(const Integral& integral, CasePremises& premises) {
  const auto [coefficient, sum] = split_free_factor(integral.f, integral.x);
  if (!sum.is(Kind::add)) return std::nullopt;
  Exprs values;
  for (const Expr& term : sum.args()) {
    const std::optional<Expr> value = finite_value({term, integral.x, integral.low, integral.high}, premises);
    if (!value) return std::nullopt;
    values.push_back(coefficient * *value);
  }
  return tidy(add(values));
}

std::optional<Expr> by_clausen_function(const Integral& integral, CasePremises& premises) {
  if (!integral.range().is_finite() || !has_call(integral.f, "log") || !has_call(integral.f, kCircular))
    return std::nullopt;
  const Expr f = expand(with_split_powers(in_sines_and_cosines(integral.f), integral.range(), premises.scope()));
  Exprs values;
  for (const auto& [part, coefficient] : collect_terms(f, {integral.x})) {
    const std::optional<Expr> value = part == 1             ? integral.high - integral.low
                                      : part.is_call("log") ? logarithm_of_wave(part[0], integral.range(), premises)
                                                            : std::nullopt;
    if (!value) return std::nullopt;
    values.push_back(coefficient * *value);
  }
  return tidy(add(values));
}

std::optional<Expr> by_cosine_series(const Integral& integral, CasePremises& premises) {
  const auto& [f, x, low, high] = integral;
  if (!integral.range().is_finite() || !has_call(f, "sin cos")) return std::nullopt;
  Exprs values;
  for (const Expr& term : terms_of(f)) {
    const auto [coefficient, varying] = split_free_factor(term, integral.x);
    Exprs factors = factors_of(varying);
    std::ranges::stable_partition(factors, [](const Expr& factor) { return !factor.is_call("cos"); });
    const Exprs waves =
        parts_where(factors[0], [&](const Expr& e) { return e.is_among("sin cos") && contains(e, integral.x); });
    if (waves.size() != 1 || factors.size() > 2 || (factors.size() == 2 && !factors[1].is_call("cos")))
      return std::nullopt;
    const Expr angle = waves[0][0] - (waves[0].is_call("sin") ? pi() / 2 : 0);
    const auto line = slope_and_offset(angle, x);
    const Expr k = factors.size() == 2 ? cancel(factors[1][0] / angle) : 0;
    const Expr first = expand(substitute(angle, x, low) / pi());
    const Expr count = expand(substitute(angle, x, high) / pi() - first);
    const bool is_whole = (first.known(kInteger) && count.known(kInteger)) || (count / 2).known(kInteger);
    const Expr c = fresh_symbol();
    const Expr g = substitute(factors[0], waves[0], c);
    if (!line || !is_whole || !k.known(kInteger) || contains(g, x)) return std::nullopt;
    premises.need_nonzero(line->first);
    const std::optional<Expr> once = cosine_coefficient(g, c, k, premises);
    if (!once) return std::nullopt;
    values.push_back(coefficient * *once * (high - low) / pi());
  }
  return tidy(add(values));
}

}  // namespace reckon
