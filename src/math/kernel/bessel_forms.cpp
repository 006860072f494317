// Bessel functions whose orders differ by whole numbers, or by their sign, become combinations of those of two
// neighbouring orders, which are elementary for the orders -1/2 and 1/2. The Wronskian then removes one more.
// Each formula holds for all orders and each argument but 0, on the principal branch.
#include <algorithm>
#include "math/arith/polynomial.h"
#include "math/kernel/nearly_everywhere.h"
#include "math/kernel/special_forms.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr long kLongestBesselShift = 60;  // The coefficients have as high a degree.

// Formulas in the order u, the argument v and the angle w = pi*u.
struct BesselKind {
  std::string_view name;
  int of_current;  // f(u + 1) = of_current*2*u/v*f(u) + of_previous*f(u - 1)
  int of_previous;
  std::string_view at_halves;    // f(-1/2) and f(1/2), times sqrt(pi*v/2).
  std::string_view at_opposite;  // f(-u)
};

const BesselKind& kind_of_bessel(const Expr& f) {
  static constexpr std::array<BesselKind, 4> kKinds = {{
      {"besselj", 1, -1, "[cos(v), sin(v)]", "cos(w)*besselj(u, v) - sin(w)*bessely(u, v)"},
      {"bessely", 1, -1, "[sin(v), -cos(v)]", "sin(w)*besselj(u, v) + cos(w)*bessely(u, v)"},
      {"besseli", -1, 1, "[cosh(v), sinh(v)]", "besseli(u, v) + 2*sin(w)*besselk(u, v)/pi"},
      {"besselk", 1, 1, "[pi*exp(-v)/2, pi*exp(-v)/2]", "besselk(u, v)"},
  }};
  return *std::ranges::find(kKinds, f.name(), &BesselKind::name);
}

// f(order + steps), from the values at order and order + 1.
Expr by_bessel_recurrence(const BesselKind& kind, const Expr& order, long steps, const Expr& z, const Exprs& values) {
  const Exprs names = {fresh_symbol(0), fresh_symbol(0), fresh_symbol(0)};
  Expr low = names[0];
  Expr high = names[1];
  const auto weight = [&](long k) { return 2 * kind.of_current * (order + k) / names[2]; };
  for (long k = 1; k <= steps; ++k) low = std::exchange(high, expand(weight(k) * high + kind.of_previous * low));
  for (long k = 0; k > steps; --k) high = std::exchange(low, expand(kind.of_previous * (high - weight(k) * low)));
  return substitute(low, {{names[0], values[0]}, {names[1], values[1]}, {names[2], z}});
}

Expr in_neighbouring_orders(const Expr& f) {
  if (!f.is_among(kBessel) || !is_rarely_zero(f[1])) return f;
  const BesselKind& kind = kind_of_bessel(f);
  const Expr order = expand(f[0]);
  const Expr& z = f[1];
  if (f.is_among("besselj besseli") && order.known(kInteger)) {
    if (std::ranges::count(factors_of(z), imaginary_unit()) > 0) {
      const Expr other = call(f.is_call("besselj") ? "besseli" : "besselj", {order, z / imaginary_unit()});
      return pow(imaginary_unit(), order) * in_neighbouring_orders(other);
    }
    if (split_coefficient(z).first < 0) return pow(-1, order) * in_neighbouring_orders(call(f.name(), {order, -z}));
  }
  const RationalLine line = as_rational_line(order);
  const Integer steps = floor_of(line.offset);
  if (::abs(steps) > kLongestBesselShift) return f;
  const Expr base = order - steps;
  if (base == rational(1, 2)) {
    const Expr scale = formula("sqrt(2/pi)/sqrt(u)", {z});
    return scale * by_bessel_recurrence(kind, -base, steps.get_si() + 1, z, formula(kind.at_halves, {0, z}).args());
  }
  if (line.slope < 0 || (line.slope == 0 && base.value() * 2 > 1)) {
    const Expr opposite = formula(kind.at_opposite, {expand(-order), z, expand(-pi() * order)});
    return rewrite_generators(opposite, in_neighbouring_orders);
  }
  return by_bessel_recurrence(kind, base, steps.get_si(), z,
                              {call(f.name(), {base, z}), call(f.name(), {base + 1, z})});
}

}  // namespace

// The Wronskian is solved for one of its four functions. It is irreducible as a polynomial in them, so what follows
// where the divisor is not 0 holds where it is 0 as well.
Expr in_bessel_basis(const Expr& e) {
  const Expr reduced = rewrite_generators(e, in_neighbouring_orders);
  const Exprs present = generators_among(reduced, kBessel);
  return rewrite_generators(reduced, [&present](const Expr& f) {
    // The order -1 is written as 1, which would solve the same equation twice.
    if (!f.is_among("bessely besselk") || f[0] == 0 || !is_rarely_zero(f[1])) return f;
    const std::string_view regular = f.is_call("bessely") ? "besselj" : "besseli";
    const Exprs others = {call(regular, {f[0] - 1, f[1]}), call(regular, f.args()), call(f.name(), {f[0] - 1, f[1]}),
                          f[1]};
    const auto is_present = [&present](const Expr& g) { return std::ranges::count(present, g) > 0; };
    if (!std::all_of(others.begin(), others.end() - 1, is_present)) return f;
    return formula(f.is_call("bessely") ? "(v*w - 2/(pi*p))/u" : "(1/p - v*w)/u", others);
  });
}

}  // namespace reckon
