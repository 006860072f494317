// R(x)*y^k with y^q = P, on a curve of higher genus, where the integrand comes from a simpler curve by a map.
//
// With u = M/y for a polynomial M, w = u^q is rational, and R*y^k*dx = g*u^(-k - 1)*du with g = q*R*M^k*w/w'. That is
// rational in u if g is a function of w. If not, the integrand for g = 1/(w - c) may still remove a pole of R. M is
// sought where w would have a multiple zero, or a multiple value at a pole: among the factors of P, and the tangents of
// y.
#include "math/arith/polynomial.h"
#include "math/integrands/rational/partial_fractions.h"
#include "math/integrands/rational/radicals.h"

namespace reckon::fractions {
namespace {

constexpr long kHighestCurveDegree = 12;  // Of P and of R. Each trial factors polynomials of a few times that degree.

// Factoring misses the common factors that rest on a root's power.
std::pair<Dense, Dense> in_lowest_terms(const Scalar& g, Field& field) {
  const auto [above, below] = as_fraction(g.factored(), field);
  if (!field.has_roots() || above.is_zero()) return {above, below};
  Dense common = below;
  for (Dense next = above; !next.is_zero();) common = std::exchange(next, common % next);
  common = common * common.leading().power(-1);
  return {above / common, below / common};
}

// The polynomial H for which p = H(above/below)*below^degree.
std::optional<Dense> as_form_in(Dense p, const Dense& above, const Dense& below, long degree) {
  Scalars c;
  for (long k = degree; k >= 0; --k) {
    const Dense power = below.power(k);
    c.push_back((p % above).is_zero() ? Scalar() : (p % above).leading() / (power % above).leading());
    auto [quotient, remainder] = Dense::divided(p - power * c.back(), above);
    if (!remainder.is_zero()) return std::nullopt;
    p = std::move(quotient);
  }
  return p.is_zero() ? std::optional(Dense(std::move(c))) : std::nullopt;
}

// G, if g is G(w). It is written in the field's variable.
std::optional<Scalar> as_function_of(const Scalar& g, const Scalar& w, Field& field) {
  auto [above, below] = in_lowest_terms(w, field);
  const bool is_inverted = above.degree() == 0;
  if (is_inverted) std::swap(above, below);
  const auto [top, bottom] = in_lowest_terms(g, field);
  const auto [degree, excess] =
      std::div(std::max(top.degree(), bottom.degree()), std::max(above.degree(), below.degree()));
  const std::optional<Dense> divisor = excess == 0 ? as_form_in(bottom, above, below, degree) : std::nullopt;
  const std::optional<Dense> dividend = divisor ? as_form_in(top, above, below, degree) : std::nullopt;
  if (!dividend) return std::nullopt;
  const Scalar place = field.variable().power(is_inverted ? -1 : 1);
  return dividend->value_at(place) / divisor->value_at(place);
}

// The value that g has at each root of p, if they agree and are neither 0 nor infinite.
std::optional<Scalar> value_at_roots(const Scalar& g, const Dense& p, Field& field) {
  const auto [top, bottom] = in_lowest_terms(g, field);
  const Dense above = top % p;
  const Dense below = bottom % p;
  if (above.is_zero() || below.is_zero()) return std::nullopt;
  const Scalar value = above.leading() / below.leading();
  return (above - below * value).is_zero() ? std::optional(value) : std::nullopt;
}

long degree_of_divisor(const Scalar& r, Field& field) {
  long degree = 0;
  for (const auto& [atom, exponent] : r.factored().powers) degree += std::max(-exponent, 0L) * field.degree(*atom);
  return degree;
}

class Curve {
 public:
  Curve(const RootProduct& f, const Expr& x, const Scope& scope)
      : field({f.rational, f.roots[0][0]}, x, scope),
        base(f.roots[0][0]),
        q(innermost_radicands(f.roots[0], x)[0].index),
        k(Integer(f.roots[0][1].value().get_num() % q - (f.roots[0][1].value() > 0 ? q : 0)).get_si()),
        radicand(field.read(base)),
        weight((field.read(f.rational * pow(base, f.roots[0][1] - rational(k, q)))).factored()) {}

  static std::optional<RootProduct> fitting(const Expr& f, const Expr& x) {
    std::optional<RootProduct> product = as_root_product(f, x);
    return product && product->roots.size() == 1 && is_polynomial(product->roots[0][0], x) ? product : std::nullopt;
  }

  Field field;
  Expr base;
  long q;
  long k;  // Between -q and 0.
  Scalar radicand;
  Scalar weight;
};

std::vector<Dense> numerators_to_try(Curve& curve, const Dense& p, const std::vector<Dense>& poles) {
  const Dense x = Dense::monomial(1, 1);
  std::vector<Dense> found = {x, Dense::constant(1)};
  const std::vector<Dense> factors = irreducible_factors(p, curve.field);
  for (const Dense& factor : factors.size() > 1 ? factors : std::vector<Dense>()) {
    found.push_back(factor);
    if (factor.degree() == 1 && curve.q == 2) found.push_back(factor * factor);
  }
  for (const Dense& pole : poles) {
    if (pole.degree() != 1) continue;
    const Dense near = in_powers_of(p, pole);
    const Dense tangent = Dense::constant(near[0] * curve.q) + pole * near[1];
    if (tangent.degree() == 1) found.push_back(tangent * common_factor(tangent.factored().coefficients()).power(-1));
  }
  return found;
}

}  // namespace

std::optional<Expr> by_quotient_with_root(const Expr& f, const Expr& x, Integrator& integrator) {
  const std::optional<RootProduct> product = Curve::fitting(f, x);
  if (!product) return std::nullopt;
  Curve curve(*product, x, integrator.scope);
  auto& [field, base, q, k, radicand, weight] = curve;
  const Dense p = as_fraction(radicand, field).first;
  const long divisor_degree = degree_of_divisor(weight, field);
  const Product r = as_product(weight, field);
  if (divisor_degree == 0 || std::max({p.degree(), divisor_degree, degree_of(r)}) > kHighestCurveDegree)
    return std::nullopt;
  std::vector<Dense> poles;
  for (const Factor& factor : r.factors) {
    if (factor.exponent < 0) poles.push_back(factor.base);
  }
  const Scalar& variable = field.variable();
  const auto integral_in_u = [&](const Expr& g, const Dense& m) {  // g is written in x, for w.
    const Expr u = fresh_symbol(0);
    return integral_through(substitute(g, x, pow(u, curve.q)) * pow(u, -curve.k - 1), u,
                            m.to_expr(x) / pow(curve.base, rational(1, curve.q)), x, integrator);
  };
  struct Trial {
    Dense m;
    Scalar w;
    Scalar scale;  // g/R.
  };
  std::vector<Trial> trials;
  for (const Dense& m : numerators_to_try(curve, p, poles)) {
    const Scalar top = m.value_at(variable);
    const Scalar growth = (m.slope() * p * q - m * p.slope()).value_at(variable);  // M*P*w'/w.
    if (growth.is_zero()) continue;
    const Trial& trial =
        trials.emplace_back(Trial{m, top.power(q) / radicand, top.power(k + 1) * radicand * q / growth});
    if (const auto g = as_function_of(weight * trial.scale, trial.w, field)) return integral_in_u(g->to_expr(), m);
  }
  for (const auto& [m, w, scale] : trials) {
    for (const Dense& pole : poles) {
      const std::optional<Scalar> c = value_at_roots(w, pole, field);
      if (!c) continue;
      const Scalar own = ((w - *c) * scale).power(-1);
      const std::optional<Scalar> size = value_at_roots(weight / own, pole, field);
      if (!size) continue;
      const Scalar rest = weight - *size * own;
      const auto [top, bottom] = in_lowest_terms(rest, field);
      if (bottom.degree() > 0) continue;
      const std::optional<Expr> other = integrator.integral((top / bottom).times(x, {pow(base, rational(k, q))}), x);
      const std::optional<Expr> found = other ? integral_in_u((*size / (variable - *c)).to_expr(), m) : std::nullopt;
      if (found) return *found + *other;
    }
  }
  return std::nullopt;
}

// If P/x^2 is a quadratic Q in w = x + c/x, then y/x is a root of Q, and R*dx/y is R/(x*w') times dw over that root.
std::optional<Expr> by_reciprocal_symmetry(const Expr& f, const Expr& x, Integrator& integrator) {
  const std::optional<RootProduct> product = Curve::fitting(f, x);
  if (!product || product->roots[0][1].value().get_den() != 2) return std::nullopt;
  Curve curve(*product, x, integrator.scope);
  const Dense p = as_fraction(curve.radicand, curve.field).first;
  if (p.degree() != 4 || p[0].is_zero() || degree_of_divisor(curve.weight, curve.field) == 0) return std::nullopt;
  const Radical size = radical(p[0] / p[4], 2);
  if (size.is_of_opposite || size.rest != 1) return std::nullopt;
  const Scalar& variable = curve.field.variable();
  for (const Scalar& c : {size.whole, -size.whole}) {
    if (!(c * p[3] - p[1]).is_zero()) continue;
    const auto g = as_function_of(curve.weight / (variable - c / variable), variable + c / variable, curve.field);
    if (!g) continue;
    const Dense square(Scalars{p[2] - c * p[4] * 2, p[3], p[4]});
    return over_quadratic_root(*g, {square, sqrt(curve.base) / x, x + c.times({1 / x}), false}, curve.field);
  }
  return std::nullopt;
}

}  // namespace reckon::fractions
