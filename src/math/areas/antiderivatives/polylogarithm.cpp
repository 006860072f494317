// Rational functions times logarithms, and polynomials times rational functions of one exponential.
#include "base/text.h"
#include "math/areas/antiderivatives/search.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/arith/ring.h"
#include "math/arith/trigonometry.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

struct Pole {
  Expr weight;  // The term is weight/(x - place)^order.
  Expr place;
  long order;
};

// Partial fractions over the complex numbers.
std::pair<Expr, std::vector<Pole>> poles_of(const Expr& rational, const Expr& x, const Scope& scope) {
  const auto [above, below] = numerator_and_denominator(rational);
  const std::vector<Root> roots = polynomial_roots(below, x, scope);
  const Expr leading = coefficients(below, x).value_or(Exprs{1}).back();
  std::vector<Pole> poles;
  for (const Root& root : roots) {
    Expr rest = above / leading;
    for (const Root& other : roots) rest = &other == &root ? rest : rest / pow(x - other.value, other.multiplicity);
    for (long k = 0; k < root.multiplicity; rest = derivative(rest, x) / ++k) {
      const Expr weight = substitute(rest, x, root.value);
      poles.push_back({roots.size() > 4 ? weight : rationalize(weight), root.value, root.multiplicity - k});
    }
  }
  return {divide(above, below, x).first, poles};
}

// The integral of u^n * polylog(order, z) du, where dz/du = z.
Expr repeated_parts(const Expr& u, long n, long order, const Expr& z) {
  Exprs terms;
  Expr weight = 1;
  for (long j = 0; j <= n; weight = weight * (j++ - n))
    terms.push_back(weight * pow(u, n - j) * call("polylog", {order + j + 1, z}));
  return add(terms);
}

// The integral of log(line)^n/(x - place).
Expr logarithm_over_pole(const Expr& line, long n, const Expr& place, const Expr& x) {
  const Expr there = expand(substitute(line, x, place));
  return there == 0 ? pow(log(line), n + 1) / (n + 1) : -repeated_parts(log(line), n, 0, line / there);
}

std::optional<Expr> with_logarithm(const Expr& f, const Expr& x, Search& search) {
  const auto found =
      std::ranges::find_if(f.args(), [&x](const Expr& factor) { return !is_rational_function(factor, x); });
  if (!f.is(Kind::mul) || found == f.args().end() || !is_rational_function(f / *found, x)) return std::nullopt;
  const auto [g, exponent] = base_and_exponent(*found);
  const long n = exponent.small_integer().value_or(0);
  if (!g.is(Kind::call) || n < 1 || n > 12) return std::nullopt;
  const Expr slope = cancel(derivative(g, x));
  const bool of_line = g.is_call("log") && slope_and_offset(g[0], x);
  if (!of_line && (n > 1 || !is_rational_function(slope, x))) return std::nullopt;

  // g is a sum of logarithms of lines, plus something that is constant on each interval.
  std::vector<std::pair<Expr, Expr>> logarithms = {{1, g[0]}};
  if (!of_line) logarithms.clear();
  for (const Pole& pole : of_line ? std::vector<Pole>() : poles_of(slope, x, search.scope).second) {
    logarithms.emplace_back(pole.weight, pole.place == 0 ? x : 1 - x / pole.place);
  }
  Expr constant = g;
  for (const auto& [weight, line] : logarithms) constant = constant - weight * log(line);
  if (g == call("atan", {x})) constant = 0;

  const auto [whole, poles] = poles_of(f / *found, x, search.scope);
  Exprs terms;
  Exprs others = {whole};
  for (const Pole& pole : poles) {
    if (pole.order > 1) others.push_back(pole.weight / pow(x - pole.place, pole.order));
    if (pole.order > 1) continue;
    terms.push_back(pole.weight * constant * log(x - pole.place));
    for (const auto& [weight, line] : logarithms)
      terms.push_back(pole.weight * weight * logarithm_over_pole(line, n, pole.place, x));
  }
  const auto rest = terms.empty()      ? std::nullopt
                    : add(others) == 0 ? Expr(0)
                                       : search.integral(cancel(add(others)) * *found, x);
  return rest ? std::optional(add(terms) + *rest) : std::nullopt;
}

// 1/(1 - z)^m is 1 plus a combination of polylog(0, z), polylog(-1, z) and so on.
Expr power_times_pole(long n, const Expr& u, long m, const Expr& z) {
  const Expr k = fresh_symbol();
  Expr counts = 1;
  for (long j = 1; j < m; ++j) counts = counts * (k + j) / j;
  Exprs terms = {pow(u, n + 1) / (n + 1)};
  long order = 0;
  for (const Expr& c : coefficients(counts, k).value_or(Exprs())) terms.push_back(c * repeated_parts(u, n, order--, z));
  return rewrite_up(add(terms), [](const Expr& e) {
    if (!e.is_call("polylog") || !e[0].known(kNegative)) return e;
    const Expr w = fresh_symbol();
    Expr value = w / (1 - w);
    for (long j = e[0].integer().get_si(); j < 0; ++j) value = cancel(w * derivative(value, w));
    return substitute(value, w, e[1]);
  });
}

std::optional<Expr> with_exponential(const Expr& f, const Expr& x, Search& search) {
  Exprs polynomial;
  Exprs others;
  for (const Expr& factor : factors_of(f)) (is_polynomial(factor, x) ? polynomial : others).push_back(factor);
  const Expr g = cancel(in_exponentials(in_exponentials(mul(others), kCircular), kHyperbolic));
  Exprs kernels = Ring({g}).generators();
  std::erase_if(kernels, [&x](const Expr& kernel) { return !contains(kernel, x); });
  if (!contains(mul(polynomial), x) || kernels.size() != 1 || !kernels[0].is_exp()) return std::nullopt;
  const Expr rate = derivative(kernels[0][1], x);
  const Expr z = fresh_symbol(0);
  const Expr rational = rewrite_down(g, [&](const Expr& e) -> std::optional<Expr> {
    if (!e.is_exp() || !contains(e, x)) return std::nullopt;
    const Expr count = cancel(derivative(e[1], x) / rate);
    return pow(z, count) * exp(expand(e[1] - count * rate * x));
  });
  if (contains(rate, x) || !is_rational_function(rational, z)) return std::nullopt;
  auto [whole, poles] = poles_of(rational, z, search.scope);
  const Exprs c = coefficients(mul(polynomial), x).value_or(Exprs());
  Exprs terms;
  for (const Pole& pole : poles) {
    if (pole.place == 0) whole = whole + pole.weight / pow(z, pole.order);
    for (long n = 0; n < static_cast<long>(c.size()) && pole.place != 0; ++n) {
      terms.push_back(c[n] * pole.weight * pow(-pole.place, -pole.order) * pow(rate, -n - 1) *
                      power_times_pole(n, rate * x, pole.order, exp(rate * x) / pole.place));
    }
  }
  const auto rest =
      terms.empty() ? std::nullopt : search.integral(expand(mul(polynomial) * substitute(whole, z, exp(rate * x))), x);
  return rest ? std::optional(add(terms) + *rest) : std::nullopt;
}

}  // namespace

std::optional<Expr> by_polylogarithms(const Expr& f, const Expr& x, Search& search) {
  for (const Expr& factor : factors_of(f)) {
    if (!factor.is_call("polylog") || contains(factor[0], x)) continue;
    const Expr ratio = cancel(f / factor / logarithmic_derivative(factor[1], x));
    if (!contains(ratio, x)) return search.offer(f, x, ratio * call("polylog", {factor[0] + 1, factor[1]}));
  }
  if (auto found = search.offer(f, x, with_logarithm(f, x, search))) return found;
  return search.offer(f, x, with_exponential(f, x, search));
}

}  // namespace reckon
