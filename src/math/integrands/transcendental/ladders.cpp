// A polynomial times a function whose integral is the same function of the next order. Parts use up the polynomial.
#include "math/arith/polynomial.h"
#include "math/integrands/transcendental/steps.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon::transcendental {
namespace {

// Of a multiple of an exponential with a linear exponent.
std::optional<Expr> logarithmic_rate(const Expr& e, const Expr& x) {
  const Expr rate = is_algebraic(e, x) ? x : slope_of_logarithm(e, x);
  return contains(rate, x) ? std::nullopt : std::optional(rate);
}

// The integral of order k, for k from 1.
std::optional<Expr> rung(const Expr& function, long k, const Expr& x) {
  const Expr& u = function.args().back();
  if (function.is_among("expint polygamma digamma zeta")) {
    const std::optional<Affine> line = as_line(u, x);
    const Expr n = function.is_call("digamma") ? 0 : function[0];
    if (!line || contains(n, x)) return std::nullopt;
    Expr scale = pow(line->scale, -k);
    if (function.is_call("expint")) return pow(-1, k) * scale * call("expint", {n + k, u});
    if (function.is_call("zeta")) {
      for (long j = 1; j <= k; ++j) scale = scale / (j - n);
      return scale * call("zeta", {n - k, u});
    }
    if (!(n - k + 1).known(kNonnegative)) return std::nullopt;
    return scale * (n - k == -1 ? call("loggamma", {u}) : call("polygamma", {n - k, u}));
  }
  const Expr w = function.is_call("log") ? 1 - u : function.is_among("acot acoth") ? 1 / u : u;
  const std::optional<Expr> rate =
      function.is_among("polylog log atan atanh acot acoth") ? logarithmic_rate(w, x) : std::nullopt;
  if (!rate || (function.is_call("polylog") && contains(function[0], x))) return std::nullopt;
  const Expr scale = pow(*rate, -k);
  if (function.is_call("polylog")) return scale * call("polylog", {function[0] + k, w});
  if (function.is_call("log")) return -scale * call("polylog", {k + 1, w});
  const Expr unit = function.is_among("atan acot") ? imaginary_unit() : Expr(1);
  return scale * formula("(polylog(u, v*w) - polylog(u, -v*w))/(2*v)", {k + 1, unit, w});
}

}  // namespace

std::optional<Expr> by_raising_order(const Expr& f, const Expr& x, Integrator& /*integrator*/) {
  auto [polynomial, function] = split_factors(f, [&x](const Expr& e) { return is_polynomial(e, x); });
  if (!function.is(Kind::call)) return std::nullopt;
  Exprs terms;
  for (long k = 1; polynomial != 0; ++k, polynomial = -derivative(polynomial, x)) {
    const std::optional<Expr> next = k > kHighestPower ? std::nullopt : rung(function, k, x);
    if (!next) return std::nullopt;
    terms.push_back(polynomial * *next);
  }
  return add(terms);
}

}  // namespace reckon::transcendental
