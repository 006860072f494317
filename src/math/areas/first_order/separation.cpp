// y' = g(x)*h(y) has the first integral of dy/h - g*dx, and y' = p*y + q*y^n is linear in y^(1 - n). If 1/g^2 and h^2
// are the same quartic, the two elliptic integrals add up to an algebraic one, as Euler found.
#include "math/areas/first_order/probes.h"
#include "math/areas/first_order/search.h"
#include "math/areas/first_order/shapes.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/term/derivative.h"

namespace reckon::first_order {
namespace {

using Separated = std::pair<Expr, Expr>;  // The factors that hold only x, and those that hold only y.

std::optional<Separated> as_written(const Expr& slope, const Expr& x, const Expr& y) {
  Exprs in_x;
  Exprs in_y;
  for (const Expr& factor : factors_of(slope)) {
    const bool is_exponential = factor.is(Kind::pow) && !contains(factor[0], x) && !contains(factor[0], y);
    for (const Expr& term : is_exponential ? terms_of(expand(factor[1])) : Exprs{factor})
      (contains(term, y) ? in_y : in_x).push_back(is_exponential ? pow(factor[0], term) : term);
  }
  return contains(mul(in_y), x) ? std::nullopt : std::optional(Separated(mul(in_x), mul(in_y)));
}

std::optional<Separated> separated(const Expr& slope, const Expr& x, const Expr& y) {
  if (auto parts = as_written(slope, x, y)) return parts;
  const Expr rise = derivative(slope, y);
  if (seems_nowhere_zero(slope * derivative(rise, x) - rise * derivative(slope, x))) return std::nullopt;
  if (auto parts = as_written(factored(slope), x, y)) return parts;
  const Expr split = with_split_powers(slope, x, y);
  if (auto parts = as_written(split, x, y)) return parts;
  return as_written(factored(expand_angles(split)), x, y);
}

std::optional<Expr> by_eulers_addition(const Separated& parts, const Expr& x, const Expr& y) {
  const auto [scale, g] = split_free_factor(parts.first, x);
  const Expr& h = parts.second;
  if ((scale != 1 && scale != -1) || is_polynomial(h, y) || substitute(h, y, x) * g != 1) return std::nullopt;
  Exprs c = coefficients(h * h, y).value_or(Exprs());
  if (c.size() != 4 && c.size() != 5) return std::nullopt;
  c.resize(5);
  return pow((1 / g + scale * h) / (x - y), 2) - c[4] * pow(x + y, 2) - c[3] * (x + y);
}

}  // namespace

std::optional<Expr> by_separation(const SlopeField& field, FieldSearch& search) {
  const std::optional<Separated> parts = separated(field.slope(), field.x, field.y);
  if (!parts) return std::nullopt;
  if (auto algebraic = by_eulers_addition(*parts, field.x, field.y)) return algebraic;
  return search.integral(1 / parts->second, field.y) - search.integral(parts->first, field.x);
}

std::optional<Expr> by_bernoulli(const SlopeField& field, FieldSearch& search) {
  if (field.m == 0) return field.y;
  std::map<Expr, Expr> powers = powers_in_slope(field);
  if (powers.empty()) return std::nullopt;
  const Expr p = powers[1];
  powers.erase(1);
  if (powers.size() > 1) return std::nullopt;
  const auto [n, q] = powers.empty() ? std::pair<Expr, Expr>(0, 0) : std::pair<Expr, Expr>(*powers.begin());
  const Expr growth = search.exp_of_integral((1 - n) * p, field.x);
  return pow(field.y, 1 - n) / growth - search.integral((1 - n) * q / growth, field.x);
}

}  // namespace reckon::first_order
