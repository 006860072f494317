// A pole at a point of order 3, 4 or 6 of a cubic gives a logarithm, and no integral of the third kind.
//
// Let P = P1*P2, where P1 is 1 or a linear factor, and let A be the tangent to sqrt(P2/P1) at the pole p, scaled to be
// 1 there. With r^2 = P1(p)/P2(p), the norm P1*A^2 - r^2*P2 vanishes twice at p. If it is a multiple of (t - p)^N, then
// atanh(r*y/(P1*A))/r has no other pole, and its derivative is (constant - N*P2(p)/(2*(t - p)))/y.
#include "math/arith/polynomial.h"
#include "math/integrands/elliptic/legendre.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

bool takes_as_logarithm(const PoleTerm& pole, const Expr& first_factor, const RootCurve& curve, LowestForm& reduced) {
  const Expr& t = curve.sheet.t;
  const Expr p = pole.below.zero();
  const auto at_pole = [&](const Expr& e) { return neat_constant(substitute(e, t, p)); };
  const auto growth_of = [&t](const Expr& factor) { return derivative(factor, t) / factor; };
  const Expr growth = add(mapped(curve.factors, growth_of)) / 2 - growth_of(first_factor);
  const Expr slope = at_pole(growth);
  const bool is_double = slope == 0 && first_factor != 1;
  if (!is_double && at_pole(derivative(growth, t) + slope * slope) != 0) return false;

  const Expr second_factor = at_pole(curve.polynomial / first_factor);
  const Expr square = at_pole(first_factor / second_factor);
  const Expr below = first_factor * (1 + slope * (t - p));
  Exprs c = coefficients(below, t).value();
  c.resize(3);
  const Expr constant = c[2] == 0 ? -c[1] / (2 * square) : -curve.leading() / (2 * c[2]);
  const Expr weight = -2 * pole.above / (pole.below.slope * (is_double ? 2 : 3) * second_factor);
  reduced.polynomial[0] = neat_constant(reduced.polynomial[0] - weight * constant);
  reduced.elementary = reduced.elementary + scaled_arctangent(weight, -square, curve.times_y(1 / below), curve);
  return true;
}

}  // namespace

Expr scaled_arctangent(const Expr& weight, const Expr& square, const Expr& argument, const RootCurve& curve) {
  const bool is_hyperbolic = curve.typical(square) < 0;
  const Expr r = some_constant_root(is_hyperbolic ? -square : square);
  return neat_constant(weight / r) * call(is_hyperbolic ? "atanh" : "atan", {r * argument});
}

void take_logarithms(const RootCurve& curve, const std::vector<LinearForm>& lines, LowestForm& reduced) {
  Exprs factors = {1};
  for (const LinearForm& line : lines) factors.push_back(line.at(curve.sheet.t));
  for (const PoleTerm& pole : std::exchange(reduced.poles, {})) {
    const auto takes = [&](const Expr& factor) { return takes_as_logarithm(pole, factor, curve, reduced); };
    if (std::ranges::none_of(factors, takes)) reduced.poles.push_back(pole);
  }
}

}  // namespace reckon
