// gamma(x + 1) = x*gamma(x) and gamma(x)*gamma(1 - x) = pi/sin(pi*x), with their logarithmic derivatives; and Gauss's
// formula for digamma at a fraction.
#include "math/areas/sums/reflection.h"

#include "math/arith/polynomial.h"
#include "math/term/derivative.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

constexpr long kMostRecurrenceSteps = 100;  // Each leaves a fraction in the formula.
constexpr long kFinestGaussFraction = 6;    // Beyond it the sines in the formula are longer than the digamma.

bool is_of_gamma_family(const Expr& e) { return e.is_among("gamma digamma polygamma"); }

long order_of_polygamma(const Expr& f) { return f.is_call("polygamma") ? f[0].small_integer().value_or(0) : 0; }

Expr same_function_at(const Expr& f, const Expr& x) {
  return f.size() == 2 ? call(f.name(), {f[0], x}) : call(f.name(), {x});
}

std::optional<long> recurrence_steps(const Expr& gap) {
  const std::optional<long> steps = expand(gap).small_integer();
  return steps && std::abs(*steps) <= kMostRecurrenceSteps ? steps : std::nullopt;
}

// The function of f at x + steps, from its value at x.
Expr stepped_from(const Expr& f, const Expr& x, Expr value, long steps) {
  const long m = order_of_polygamma(f);
  const int sign = steps < 0 ? -1 : 1;
  for (long i = std::min(steps, 0L); i < std::max(steps, 0L); ++i) {
    value = f.is_call("gamma") ? value * pow(x + i, sign)
                               : value + sign * pow(-1, m) * call("factorial", {m}) / pow(x + i, m + 1);
  }
  return value;
}

// sin(pi*x) and cos(pi*x), with no i inside where the real part of x is a multiple of 1/2.
std::pair<Expr, Expr> half_turn_sides(const Expr& x) {
  const Expr number = terms_of(x)[0].is_number() ? terms_of(x)[0] : 0;
  const Expr rest = expand(pi() * (x - number));
  if (!(2 * number).is_integer()) return {sin(expand(pi() * x)), cos(expand(pi() * x))};
  const Expr height = expand(rest / imaginary_unit());
  const bool is_upright = !contains(height, imaginary_unit());
  const Expr s = is_upright ? imaginary_unit() * call("sinh", {height}) : sin(rest);
  const Expr c = is_upright ? call("cosh", {height}) : cos(rest);
  return {sin(pi() * number) * c + cos(pi() * number) * s, cos(pi() * number) * c - sin(pi() * number) * s};
}

// The function of f at 1 - x, where x is its own argument.
Expr mirror_image_of(const Expr& f) {
  const auto [s, c] = half_turn_sides(f.args().back());
  if (f.is_call("gamma")) return pi() / (s * f);
  const long m = order_of_polygamma(f);
  const Expr t = fresh_symbol();
  Expr slope = pi() * t;
  for (long i = 0; i < m; ++i) slope = expand(-pi() * (1 + t * t) * derivative(slope, t));
  return pow(-1, m) * (f + substitute(slope, t, c / s));
}

Expr by_gauss_digamma(const Expr& f) {
  if (!f.is_call("digamma") || !f[0].is_number() || f[0].value().get_den() > kFinestGaussFraction) return f;
  const Expr whole = floor_of(f[0].value());
  const Expr x = f[0] - whole;
  const std::optional<long> steps = recurrence_steps(whole);
  if (!steps || x == 0) return f;
  const long q = x.value().get_den().get_si();
  Expr value = -Expr::constant("euler_gamma") - log(2 * q) - pi() / 2 * cos(pi() * x) / sin(pi() * x);
  for (long n = 1; 2 * n < q; ++n) value = value + 2 * cos(2 * pi() * n * x) * log(sin(pi() * n / q));
  return stepped_from(f, x, value, *steps);
}

// One step, or nothing if no two of them are related.
std::optional<Expr> with_a_pair_joined(const Expr& e, bool mirrors) {
  const Exprs all = parts_where(e, is_of_gamma_family);
  for (const Expr& f : all) {
    const Expr& x = f.args().back();
    for (const Expr& g : all) {
      if (f == g || same_function_at(f, g.args().back()) != g) continue;
      const Expr from = mirrors ? 1 - x : x;
      const std::optional<long> steps = recurrence_steps(g.args().back() - from);
      if (!steps || (!mirrors && *steps > 0)) continue;
      const Expr joined = expand(substitute(e, g, stepped_from(f, from, mirrors ? mirror_image_of(f) : f, *steps)));
      if (!mirrors || !contains(joined, f)) return joined;
      const Expr lowest = cancel(joined);
      if (!contains(lowest, f)) return lowest;
    }
  }
  return std::nullopt;
}

}  // namespace

Expr reflected(const Expr& e) {
  if (!any_part(e, is_of_gamma_family)) return e;
  // An argument below 0 may have kept the automatic values from applying.
  Expr value = rewrite_up(e, [](const Expr& f) {
    if (!is_of_gamma_family(f)) return f;
    const Expr x = expand(f.args().back());
    const auto steps = x.is_number() && x.value() < 0 ? recurrence_steps(floor_of(x.value())) : std::nullopt;
    return steps ? stepped_from(f, x - *steps, same_function_at(f, x - *steps), *steps) : same_function_at(f, x);
  });
  for (const bool mirrors : {false, true}) {
    while (const std::optional<Expr> joined = with_a_pair_joined(value, mirrors)) value = *joined;
  }
  return rewrite_up(value, by_gauss_digamma);
}

}  // namespace reckon
