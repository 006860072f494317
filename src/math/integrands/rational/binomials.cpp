// Fractions over a + b*x^n and a + b*x^n + c*x^(2*n), whose roots lie evenly on circles.
//
// A root z with the residue w gives w*log(x - z). With its conjugate, that is
//   re(w)*log(x^2 - 2*re(z)*x + |z|^2) - 2*im(w)*atan((x - re(z))/im(z)).
// The identity is algebraic in the radius, so it holds for any n-th root that is taken as the radius.
#include "math/arith/polynomial.h"
#include "math/integrands/rational/logarithms.h"

namespace reckon::fractions {
namespace {

constexpr long kMostRootsOnCircle = 200;  // Each pair takes a line of the answer.

// The residue at the root of angle t is the sum of size*exp(i*(turns*t + phase)).
struct Harmonic {
  Expr size;
  long turns;
};

struct Circle {  // Of the radius above/below.
  Expr above;
  Expr below;
  std::vector<Harmonic> harmonics;
  Expr phase;

  Expr residue_part(const Expr& angle, Expr (*wave)(const Expr&)) const {
    Exprs terms;
    for (const auto& [size, turns] : harmonics) terms.push_back(size * wave(turns * angle + phase));
    const Expr total = add(terms);
    return total.is(Kind::add) ? shortest({factored(total), total}) : total;
  }

  Expr logarithm(const Expr& angle, const Expr& x) const {
    return residue_part(angle, cos) * log(pow(below * x, 2) + mul({-2 * cos(angle), above, below, x}) + pow(above, 2));
  }

  Expr arctangent(const Expr& angle, const Expr& x) const {
    const Expr across = cos(angle);
    const Expr height = sin(angle);
    const Expr slope = shortest({mul({2 * below * x - 2 * above * across, 1 / above, 1 / (2 * height)}),
                                 mul({below, x, 1 / above, 1 / height}) - across / height});
    return mul({-2, residue_part(angle, sin), call("atan", {slope})});
  }

  // The logarithms at the angles t and pi - t, where the real parts of the residues are opposite.
  Expr mirrored_logarithms(const Expr& angle, const Expr& x) const {
    const Expr ratio = angle == 0 ? below * x / above
                                  : mul({2 * cos(angle), above, below, x, 1 / (pow(below * x, 2) + pow(above, 2))});
    return mul({-2, residue_part(angle, cos), call("atanh", {ratio})});
  }
};

void require_few_roots(const Dense& p) {
  if (p.degree() > kMostRootsOnCircle) fail(Fault::too_large, "The denominator has too many roots.");
}

// (A + B*x^2)/(x^4 + p*x^2 + r^2) is a sum of multiples of x^2 + r and x^2 - r over it, which are rational in x - r/x
// and in x + r/x. The arctangent of the first is written as two, which do not jump.
Expr over_positive_biquadratic(const Dense& above, const Dense& below, const Setting& setting) {
  const Expr& x = setting.variable;
  const Scalar scale = below[4].power(-1);
  const Scalar r = setting.field.square_root(below[0] * scale);
  const Scalar sum_weight = (above[2] + above[0] / r) * scale / 2;
  const Scalar difference_weight = (above[2] - above[0] / r) * scale / 2;
  const auto root_of = [](const Scalar& square) {  // Both are positive, whatever they look like.
    const Radical root = radical(square, 2);
    return root.is_of_opposite ? sqrt(square.to_expr()) : root.to_expr();
  };
  const Expr shift = root_of(r * 2 - below[2] * scale);
  const Expr height = root_of(r * 2 + below[2] * scale);
  return add({sum_weight.times({1 / height, call("atan", {(2 * x + shift) / height})}),
              sum_weight.times({1 / height, call("atan", {(2 * x - shift) / height})}),
              (-difference_weight).times({1 / shift, call("atanh", {shift * x / (x * x + r.to_expr())})})});
}

// With x^n = radius^n*exp(i*angle) at a root, the slope of the trinomial is i*n*x^(n - 1)*sqrt(-discriminant).
Expr over_positive_trinomial(const Dense& above, const Dense& below, const Setting& setting) {
  const long n = below.step();
  const Dense outer = below.deflated(n);
  const Expr radius = pow((outer[0] / outer[2]).to_expr(), rational(1, 2 * n));
  const Expr gap = sqrt((-discriminant(outer) / (outer[2] * outer[2])).to_expr());
  const Expr angle = call("acos", {(-outer[1] / (outer[2] * 2)).times({pow(radius, -n)})});
  Circle circle{radius, 1, {}, -pi() / 2};
  for (long j = 0; j <= above.degree(); ++j) {
    if (above[j].is_zero()) continue;
    circle.harmonics.push_back({(above[j] / (outer[2] * n)).times({pow(radius, j + 1 - n), 1 / gap}), j + 1 - n});
  }
  Exprs terms;
  for (long k = 0; k < n; ++k) {
    const Expr own = (angle + 2 * k * pi()) / n;
    terms.push_back(circle.logarithm(own, setting.variable) + circle.arctangent(own, setting.variable));
  }
  return add(terms);
}

}  // namespace

Expr over_binomial(const Dense& above, const Dense& below, const Setting& setting) {
  require_few_roots(below);
  const long n = below.degree();
  const Expr& x = setting.variable;
  const Radical low = radical(below[0], n);
  const Radical high = radical(below[n], n);
  Circle circle{low.to_expr(), high.to_expr(), {}, 0};
  for (long j = 0; j <= above.degree(); ++j) {
    if (above[j].is_zero()) continue;
    const Scalar size = above[j] / (low.is_of_opposite ? n : -n);
    circle.harmonics.push_back({size.times({pow(circle.above, j + 1 - n), pow(circle.below, -j - 1)}), j + 1});
  }
  Exprs terms;
  const bool joins_logarithms = n % 2 == 0 && !(setting.prefers_logarithms && below.is_numeric());
  const long first = low.is_of_opposite == high.is_of_opposite ? 1 : 0;
  const auto log_of_line = [&](long k) { return log(circle.below * x + (k == 0 ? -circle.above : circle.above)); };
  for (long k = first; k <= n; k += 2) {
    const Expr angle = pi() * rational(k, n);
    if (k % n != 0) terms.push_back(circle.arctangent(angle, x));
    if (joins_logarithms) {
      if (2 * k < n) terms.push_back(circle.mirrored_logarithms(angle, x));
    } else if (k % n == 0) {
      terms.push_back(circle.residue_part(angle, cos) * log_of_line(k));
    } else if (n == 3 && !setting.prefers_logarithms) {  // In a cube root, the whole binomial is short.
      const Expr size = circle.residue_part(angle, cos);
      terms.push_back(size * log(below.to_expr(x)) - size * log_of_line(first));
    } else {
      terms.push_back(circle.logarithm(angle, x));
    }
  }
  return add(terms);
}

Expr over_trinomial(const Dense& above, const Dense& below, const Setting& setting) {
  require_few_roots(below);
  const long n = below.step();
  const Dense outer = below.deflated(n);
  const Scalar gap = discriminant(outer);
  if (is_plainly_negative(gap)) {
    if (n == 2) return over_positive_biquadratic(above, below, setting);
    if (below.is_numeric()) return over_positive_trinomial(above, below, setting);
  }
  const Scalar root = setting.field.square_root(gap);
  Exprs terms;
  for (const Scalar& side : {root, -root}) {
    const Dense half = Dense::constant(outer[1] - side) + Dense::monomial(outer[2] * 2, n);
    const Dense part = above % half * (outer[2] * 2 / side);
    if (!part.is_zero())
      terms.push_back(n == 2 ? logarithmic_part(part, half, setting) : over_binomial(part, half, setting));
  }
  return add(terms);
}

}  // namespace reckon::fractions
