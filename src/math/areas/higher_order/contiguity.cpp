// Bessel's functions obey a recurrence in their order. The kth derivative of a hypergeometric series is a multiple of
// that with each parameter raised by k, and its differential equation gives the highest from the lower ones.
#include "math/areas/higher_order/contiguity.h"

#include "math/arith/polynomial.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

// Of e, if that is a whole number.
long steps_above(const Expr& e, const Expr& other) { return expand(e - other).small_integer().value_or(0); }

Expr shifted_series(const Expr& series, long steps) {
  const auto shifted = [steps](const Expr& row) {
    return list(mapped(row.args(), [steps](const Expr& a) { return a + steps; }));
  };
  return call("hyper", {shifted(series[0]), shifted(series[1]), series[2]});
}

long order_of_series(const Expr& series) { return static_cast<long>(std::max(series[0].size(), series[1].size() + 1)); }

// The product of z*D + a for each a, in the operators z^k*D^k.
Exprs in_falling_powers(const Exprs& shifts, long order) {
  Exprs c(order + 1);
  c[0] = 1;
  for (const Expr& a : shifts) {
    for (long k = order; k >= 0; --k) c[k] = (a + k) * c[k] + (k > 0 ? c[k - 1] : 0);
  }
  return c;
}

Expr from_lower_series(const Expr& series) {
  const long order = order_of_series(series);
  const Expr base = shifted_series(series, -order);
  const Expr& z = series[2];
  Exprs shifts = mapped(base[1].args(), [](const Expr& b) { return b - 1; });
  shifts.emplace_back(0);
  const Exprs near = in_falling_powers(shifts, order);
  const Exprs far = in_falling_powers(base[0].args(), order);
  Exprs terms;
  Expr scale = 1;
  for (long k = 0; k < order; ++k) {
    const Expr lower = shifted_series(base, k);
    terms.push_back((near[k] - z * far[k]) * scale * lower);
    scale = scale * z * mul(lower[0].args()) / mul(lower[1].args());
  }
  return -add(terms) / ((near[order] - z * far[order]) * scale);
}

Expr from_lower_orders(const Expr& bessel) {
  const Expr order = bessel[0] - 1;
  const Expr near = 2 * order / bessel[1] * rebuild(bessel, {order, bessel[1]});
  const Expr far = rebuild(bessel, {order - 1, bessel[1]});
  return bessel.is_call("besseli") ? far - near : bessel.is_call("besselk") ? far + near : near - far;
}

// Whether it lies so far above the other that a relation applies.
bool is_reducible_by(const Expr& e, const Expr& other) {
  if (e.head() != other.head() || e.args().back() != other.args().back()) return false;
  if (!e.is_call("hyper")) return steps_above(e[0], other[0]) >= 2;
  const size_t row = e[0].size() > 0 ? 0 : 1;
  const long steps = e[row].size() > 0 && other[row].size() > 0 ? steps_above(e[row][0], other[row][0]) : 0;
  return steps >= order_of_series(e) && shifted_series(other, steps) == e;
}

Expr airy_as_series(const Expr& e) {
  if (!e.is_among("airyai airybi")) return e;
  const Expr even = formula("hyper([], [2/3], u^3/9)/(3^(2/3)*gamma(2/3))", {e[0]});
  const Expr odd = formula("u*hyper([], [4/3], u^3/9)/(3^(1/3)*gamma(1/3))", {e[0]});
  return e.is_call("airyai") ? even - odd : sqrt(3) * (even + odd);
}

}  // namespace

Expr with_fewest_special_functions(const Expr& e, const Expr& x) {
  constexpr Heads kContiguous = "hyper besselj bessely besseli besselk";
  if (!has_call(e, kContiguous)) return e;
  Expr reduced = has_call(e, "hyper")
                     ? rewrite_up(e, [&x](const Expr& part) { return contains(part, x) ? airy_as_series(part) : part; })
                     : e;
  while (true) {
    const Exprs all =
        parts_where(reduced, [&](const Expr& part) { return part.is_among(kContiguous) && contains(part, x); });
    Substitution lowered;
    for (const Expr& each : all) {
      if (std::ranges::any_of(all, [&each](const Expr& other) { return is_reducible_by(each, other); }))
        lowered[each] = each.is_call("hyper") ? from_lower_series(each) : from_lower_orders(each);
    }
    if (lowered.empty()) return reduced;
    reduced = substitute(reduced, lowered);
  }
}

}  // namespace reckon
