// Abel's equation of the first kind has a slope that is cubic in y. One of the second kind divides that by y + g(x),
// and is of the first kind in 1/(y + g). A shift of y takes away the square, and leaves Chini's equation
// y' = f*y^n + g*y + h. In u = y/r, with r^n = h/f, that is u' = (h/r)*(u^n + 1) + (g - r'/r)*u, which separates if its
// invariant (g - r'/r)*r/h is constant.
#include "math/areas/first_order/probes.h"
#include "math/areas/first_order/search.h"
#include "math/areas/first_order/shapes.h"
#include "math/arith/polynomial.h"
#include "math/term/derivative.h"

namespace reckon::first_order {
namespace {

struct FirstKind {
  SlopeField field;
  Expr unknown;  // In the x and y of the given equation.
};

FirstKind with_polynomial_slope(const SlopeField& field) {
  const Expr& y = field.y;
  const auto [above, below] = numerator_and_denominator(field.slope());
  const auto line = slope_and_offset(below, y);
  if (!line || !is_polynomial(above, y)) return {field, y};
  const Expr g = factored(line->second / line->first);
  const Expr u = fresh_symbol();
  return {{u * u * (substitute(field.slope(), y, 1 / u - g) + derivative(g, field.x)), 1, field.x, u}, 1 / (y + g)};
}

// For y - shift in place of y.
FirstKind shifted(const FirstKind& form, const Expr& shift) {
  const auto& [m, n, x, y] = form.field;
  if (shift == 0) return form;
  return {{derivative(shift, x) - substitute(form.field.slope(), y, y + shift), 1, x, y}, form.unknown - shift};
}

std::optional<Expr> by_chini(const FirstKind& form, FieldSearch& search) {
  const Expr& x = form.field.x;
  std::map<Expr, Expr> powers = powers_in_slope(form.field);
  const Expr h = powers[0];
  const Expr g = powers[1];
  powers.erase(0);
  powers.erase(1);
  if (powers.size() != 1) return std::nullopt;
  const auto [n, f] = *powers.begin();
  std::optional<Expr> found;
  if (h == 0) {
    found = by_bernoulli(form.field, search);
  } else {
    const Expr growth = (derivative(h, x) / h - derivative(f, x) / f) / n;  // r'/r
    const Expr pace = growth - derivative(h, x) / h;                        // Of r/h, likewise.
    if (!seems_zero(derivative(g - growth, x) + (g - growth) * pace)) return std::nullopt;
    const Expr xi = search.exp_of_integral(factored(pace), x);
    found = with_symmetry(form.field, xi, xi * factored(growth) * form.field.y, search);
  }
  return found ? std::optional(substitute(*found, form.field.y, form.unknown)) : std::nullopt;
}

}  // namespace

std::optional<Expr> by_constant_invariant(const SlopeField& field, FieldSearch& search) {
  if (auto found = by_chini({field, field.y}, search)) return found;
  const FirstKind form = with_polynomial_slope(field);
  const Exprs c = polynomial_slope(form.field);
  const long degree = std::ssize(c) - 1;
  if (degree < 2) return std::nullopt;
  return by_chini(shifted(form, factored(-c[degree - 1] / (degree * c[degree]))), search);
}

// With one solution known, a shift gives y' = c1*y + c2*y^2 + c3*y^3. Take E with E' = c1*E, and S with S' = c2*E. Then
// t = E/y + S has dx/dt = (S - t)/(c3*E^2), which for x as a function of t is often Riccati's equation, or simpler.
std::optional<Expr> by_abel_to_riccati(const SlopeField& field, FieldSearch& search) {
  const Expr& x = field.x;
  FirstKind form = with_polynomial_slope(field);
  if (polynomial_slope(form.field).size() != 4) return std::nullopt;
  if (const Exprs known = simple_solutions(form.field); !known.empty()) form = shifted(form, known[0]);
  const Exprs c = polynomial_slope(form.field);
  if (c.size() != 4 || c[0] != 0) return std::nullopt;
  const Expr stretch = search.exp_of_integral(c[1], x);
  const Expr offset = search.integral(factored(c[2] * stretch), x);
  const Expr t = fresh_symbol();
  const std::optional<Expr> found = search.first_integral({t - offset, factored(c[3] * stretch * stretch), t, x});
  return found ? std::optional(substitute(*found, t, stretch / form.unknown + offset)) : std::nullopt;
}

}  // namespace reckon::first_order
