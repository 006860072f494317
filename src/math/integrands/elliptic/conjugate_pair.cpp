// On a cubic that is a multiple of v*(1 + (2 - 4*m)*v + v^2), the amplitude phi = 2*atan(sqrt(v)) is real wherever v is
// positive. Its cosine c = (1 - v)/(1 + v) is a Moebius map of v, and D^2 is the quadratic over (1 + v)^2. Then
//   the integral of v*dphi/D is F - 2*E + 2*D*tan(phi/2), and
//   that of c*dphi/((1 - n*sin(phi)^2)*D) is atan(r*sin(phi)/D)/r, where r^2 = m - n.
#include "math/arith/polynomial.h"
#include "math/integrands/common/brevity.h"
#include "math/integrands/elliptic/legendre.h"

namespace reckon {
namespace {

// 1/(a + b*v) is (2*b + 2*b*c + (a - b)*sin(phi)^2)/(4*a*b*(1 - n*sin(phi)^2)).
void add_pole(const PoleTerm& pole, const RootCurve& curve, const ConjugatePair& pair, LegendreSum& sum) {
  const Expr a = pole.below.at(pair.zero);
  const Expr b = pole.below.slope / pair.k;
  const Expr gap = neat_constant(a - b);
  ThirdKind third{neat_constant(-gap * gap / (4 * a * b)), -pole.above * (a + b) / (2 * a * gap)};
  const Expr distance = curve.sheet.t - pair.zero;
  if (curve.typical(third.n) > 1) {
    RootCurve::Monomial tangent = curve.some_root(pair.k * distance);
    tangent.rational = 2 * tangent.rational / (1 - pair.k * distance);
    third.amplitude = call("atan", {curve.written(tangent)});
  }
  sum.first = sum.first + pole.above / gap;
  sum.thirds.push_back(third);
  const Expr square = neat_constant(4 * (pair.m - third.n) * curve.leading() / pair.k);
  sum.elementary = sum.elementary + scaled_arctangent(pole.above / a, square, curve.over_y({distance}), curve);
}

// Some square root of the same term.
Expr with_symbols_apart(const Expr& root) {
  if (!root.is(Kind::pow) || root[1] != rational(1, 2) || looks_negative(root[0])) return root;
  return mul(mapped(factors_of(root[0]), [](const Expr& factor) {
    const auto [base, exponent] = base_and_exponent(factor);
    return pow(base, exponent / 2);
  }));
}

// 1 + v, as a constant times the shortest sum.
std::pair<Expr, Expr> shortest_multiple(const Expr& v, const RootCurve& curve, const ConjugatePair& pair) {
  const auto over = [&](const Expr& constant) {
    const auto [slope, offset] = slope_and_offset((1 + v) / constant, curve.sheet.t).value();
    return std::pair(constant, neat_constant(offset) + neat_constant(slope) * curve.sheet.place);
  };
  const auto size = [](const std::pair<Expr, Expr>& each) { return printed_size(each.second); };
  return pair.zero == 0 ? over(1) : std::ranges::min({over(-pair.k * pair.zero), over(1), over(pair.k)}, {}, size);
}

}  // namespace

ConjugatePair conjugate_pair(const RootCurve& curve, const LinearForm& line, const Exprs& quadratic, bool has_poles) {
  const Expr zero = neat_constant(line.zero());
  const Expr value = neat_constant(from_coefficients(quadratic, zero));
  Expr k = some_constant_root(neat_constant(quadratic[2] / value));
  const Expr middle = neat_constant(quadratic[1] + 2 * quadratic[2] * zero);
  // Separate roots cancel better. But rounding blurs their ratio if both are complex, so all must be far from a cut.
  if (!has_poles && middle == 0 && zero == 0 && curve.turns_at(0)) k = mul(mapped(factors_of(k), with_symbols_apart));
  const double edge = curve.typical(zero);
  if (curve.typical(k) * (curve.real_places({edge}).back() - edge) < 0) k = -k;
  return {zero, k, neat_constant(rational(1, 2) - middle / (4 * k * value)),
          from_coefficients(quadratic, curve.sheet.t), value};
}

LegendreSum by_conjugate_pair(const RootCurve& curve, const ConjugatePair& pair, const LowestForm& reduced) {
  const auto& [zero, k, m, given, value] = pair;
  const Expr& t = curve.sheet.t;
  const Expr v = k * (t - zero);
  const Expr leading = curve.leading();
  const Expr& slope = reduced.polynomial[1];
  LegendreSum sum{.m = m,
                  .algebraic = reduced.algebraic,
                  .first = reduced.polynomial[0] + slope * (zero + 1 / k),
                  .second = -2 * slope / k};
  const auto [unit, divisor] = shortest_multiple(v, curve, pair);
  // This stays apart from the other algebraic terms, or k would spread through each of their coefficients.
  sum.elementary = curve.times_y(1) * neat_constant(2 * slope * k / (leading * unit)) / divisor;
  for (const PoleTerm& pole : reduced.poles) add_pole(pole, curve, pair, sum);

  const RootCurve::Monomial tangent = curve.some_root(v);
  sum.amplitude = 2 * call("atan", {curve.written(tangent)});
  const Expr quadratic = given / (value * unit * unit);
  const Expr shown = shortest_of(
      {curve.written({quadratic}), substitute(given, t, curve.sheet.place) * neat_constant(quadratic / given)});
  const Expr radical = sqrt(shown / (divisor * divisor));
  sum.front = curve.over_y(tangent) * radical * divisor * neat_constant(unit / k);
  // A quadratic that is positive for certain can leave its root, and join the line's.
  if (symbols_except(list({v, m}), t).empty()) {
    if (const double size = curve.typical(m); size > 0 && size < 1 && curve.typical(k * k) > 0) {
      const Expr roots = curve.written(tangent) == curve.principal_root(v)
                             ? curve.over_y({}) * curve.principal_root(v * quadratic)
                             : curve.over_y(tangent) * curve.principal_root(quadratic);
      sum.front = shortest_of({sum.front, roots * divisor * neat_constant(unit / k) / sqrt(divisor * divisor)});
    }
  }
  return sum;
}

}  // namespace reckon
