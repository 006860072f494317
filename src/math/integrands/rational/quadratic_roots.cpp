// R(x)/y with y^2 = Q, a quadratic, once R has only simple poles.
//
// For a line l, the slope of u = l/y is m/y^3, where m = l'*Q - l*Q'/2 is a line too. So if Q - k*l^2 = s*p, then
// m/(p*y) is the slope of s*atanh(sqrt(k)*u)/sqrt(k). That serves for p = 1, for the square of a line, and twice for
// a quadratic. Euler's substitutions take what is left, and roots of such roots.
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/integrands/rational/logarithms.h"
#include "math/integrands/rational/partial_fractions.h"
#include "math/integrands/rational/radicals.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon::fractions {
namespace {

Expr arctangent_of_quotient(const Scalar& weight, const Scalar& square, const Dense& line, const QuadraticRoot& y) {
  if (weight.is_zero()) return 0;
  const auto [content, rest] = line.content_and_rest(y.variable);
  return arctangent(weight * content, square * content * content, {rest, 1 / y.root});
}

Expr with_no_pole(const Scalar& weight, const QuadraticRoot& y) {
  if (weight.is_zero()) return 0;
  const Dense& q = y.square;
  const auto [content, line] = q.slope().content_and_rest(y.variable);
  const Scalar square = content * content / (q[2] * 4);  // Q is height + square*line^2.
  const Scalar height = -discriminant(q) / (q[2] * 4);
  const Scalar scale = weight * content / (q[2] * 2);
  if (height.is_zero()) fail(Fault::unable, "The radicand is a square.");
  if (y.is_principal && height.to_expr().known(kNonnegative)) return arcsine(scale, -square, height.to_expr(), line);
  // The logarithm is real for either sign of the height, and the atanh for either sign of the square.
  if (square.to_expr().known(kPositive) || (is_plainly_negative(-square) && !is_plainly_negative(-height))) {
    const Radical root = radical(square, 2);
    Expr divisor = root.whole.number.get_den();
    for (const Expr& factor : factors_of(root.to_expr())) {
      if (looks_negative(base_and_exponent(factor).second)) divisor = divisor / factor;
    }
    return (scale / root.whole).times({1 / root.rest, log(mul({divisor, root.to_expr(), line}) + divisor * y.root)});
  }
  return arctangent(scale, -square, {line, 1 / y.root});
}

Expr with_linear_pole(const Scalar& weight, const Dense& p, const QuadraticRoot& y) {
  const Dense q = in_powers_of(y.square, p);
  return arctangent_of_quotient(-weight / (p[1] * q[0] * 2), -(q[0] * 4).power(-1),
                                Dense::constant(q[0] * 2) + p * q[1], y);
}

Expr with_quadratic_pole(const Dense& above, const Dense& p, const QuadraticRoot& y, Field& field) {
  const Dense& q = y.square;
  const Scalar gap = discriminant(p);
  const Scalar mixed = sum({q[1] * p[1], q[0] * p[2] * -2, q[2] * p[0] * -2});
  const Scalar resultant = mixed * mixed - discriminant(q) * gap;
  const Radical plain = radical(resultant, 2);
  // Two linear poles give a shorter answer, but one with i if they are complex numbers.
  if ((plain.is_of_opposite || plain.rest != 1) && !(p.is_numeric() && is_plainly_negative(gap))) {
    const Scalar root = field.square_root(gap);
    const auto at = [&](const Scalar& side) {
      const Dense line = p.slope() - Dense::constant(side);
      return with_linear_pole((above % line)[0] * p[2] * 2 / side, line, y);
    };
    return at(root) + at(-root);
  }
  struct Member {  // Of the pencil Q - s*p.
    Scalar s;
    Scalar k;
    Dense line;
    Dense m;
  };
  const Scalar root = field.square_root(resultant);
  const auto member = [&](const Scalar& side) {
    const Scalar s = (mixed + side) / gap;
    const Dense square = q - p * s;
    const Dense line = square.degree() == 2 ? square.slope() : Dense::constant(1);
    return Member{s, square.degree() == 2 ? (square[2] * 4).power(-1) : square[0], line,
                  line.slope() * q - line * q.slope() * Scalar(Rational(1, 2))};
  };
  const auto cross = [](const Dense& a, const Dense& b) { return a[0] * b[1] - a[1] * b[0]; };
  const auto part = [&](const Member& own, const Member& other) {
    return arctangent_of_quotient(own.s * cross(above, other.m) / cross(own.m, other.m), -own.k, own.line, y);
  };
  const Member first = member(root);
  const Member second = member(-root);
  return part(first, second) + part(second, first);
}

Expr pole_by_pole(const Dense& above, const Dense& p, const QuadraticRoot& y, const Scope& scope) {
  const Expr z = fresh_symbol(0);
  const Dense& q = y.square;
  const Exprs parts = {(above * inverse(p.slope(), p) % p).to_expr(z), q.to_expr(z), q.slope().to_expr(z),
                       (q * 2 - q.slope() * Dense::monomial(1, 1)).to_expr(z)};
  Exprs terms;
  for (const Expr& root : exact_roots(p, scope)) {
    Exprs values = mapped(parts, [&](const Expr& part) { return expand(substitute(part, z, root)); });
    values.insert(values.end(), {y.variable, y.root});
    terms.push_back(formula("-u*atanh((w*q + p)/(2*sqrt(v)*r))/sqrt(v)", values));
  }
  return add(terms);
}

// A slope w with w^2 = c, by preference one for which w*x + y stands in f.
std::optional<Expr> asymptotic_slope(const Expr& f, const Expr& y, const Expr& c, const Expr& x) {
  for (const Expr& sum : parts_where(f, [&y](const Expr& e) { return e.is(Kind::add) && contains(e, y); })) {
    const std::map<Expr, Expr> terms = collect_terms(sum, {x});
    if (!terms.contains(x) || !terms.contains(y)) continue;
    if (Expr w = terms.at(x) / terms.at(y); cancel(w * w - c) == 0) return w;
  }
  return looks_negative(c) ? std::nullopt : std::optional(square_root_up_to_sign(c));
}

}  // namespace

Expr arcsine(const Scalar& weight, const Scalar& square, const Expr& height, const Expr& u) {
  const Radical root = radical(square, 2);
  const Expr angle = call(root.is_of_opposite ? "asinh" : "asin", {root.whole.times({root.rest, u, 1 / sqrt(height)})});
  return (weight / root.whole).times({1 / root.rest, angle});
}

std::optional<Expr> over_quadratic_root(const Scalar& weight, const QuadraticRoot& y, Field& field) {
  Product r = as_product(weight.factored(), field);
  if (y.square[1].is_zero()) join_mirrored_poles(r);
  if (degree_of(r) > 0 || std::ranges::any_of(r.factors, [](const Factor& each) { return each.exponent < -1; }))
    return std::nullopt;
  Exprs terms = {with_no_pole(expansion_at_infinity(r, Dense::monomial(1, 1))[0], y)};
  for (const Factor& pole : r.factors) {
    if (pole.exponent > 0) continue;
    const Dense above = numerators_at(r, pole)[0];
    const long degree = pole.base.degree();
    terms.push_back(degree == 1   ? with_linear_pole(above[0], pole.base, y)
                    : degree == 2 ? with_quadratic_pole(above, pole.base, y, field)
                                  : pole_by_pole(above, pole.base, y, field.scope));
  }
  return add(terms);
}

std::optional<Expr> by_root_of_quadratic(const Expr& f, const Expr& x, Integrator& integrator) {
  const std::optional<RootProduct> product = as_root_product(f, x);
  if (!product || product->roots.size() != 1 || product->roots[0][1].value().get_den() != 2) return std::nullopt;
  const Expr& base = product->roots[0][0];
  const Expr weight = f * sqrt(base);
  if (!is_polynomial(base, x) || !is_rational_function(weight, x)) return std::nullopt;
  Field field({weight, base}, x, integrator.scope);
  const Dense square = as_fraction(field.read(base), field).first;
  if (square.degree() != 2) return std::nullopt;
  const Scalar r = field.read(weight).factored();
  const auto is_high = [&field](const auto& power) { return power.second < 0 && field.degree(*power.first) > 2; };
  if (square[1].is_zero() && std::ranges::any_of(r.powers, is_high)) {
    if (auto found = by_root_of_binomial(f, x, integrator)) return found;
  }
  return over_quadratic_root(r, {square, sqrt(base), x, true}, field);
}

// t is y + w*x, or y/(x - r) for a root r of Q.
std::optional<Expr> by_euler_variable(const Expr& f, const Expr& x, Integrator& integrator) {
  const std::vector<Radicand> radicands = innermost_radicands(f, x);
  if (radicands.size() != 1 || radicands[0].index != 2) return std::nullopt;
  const Exprs c = coefficients(radicands[0].base, x).value_or(Exprs());
  if (c.size() != 3) return std::nullopt;
  const Expr gap = expand(c[1] * c[1] - 4 * c[0] * c[2]);
  if (gap == 0) return std::nullopt;
  const Expr y = sqrt(radicands[0].base);
  const Expr t = fresh_symbol(0);
  const auto through = [&](const Expr& variable, const Expr& root, const Expr& value) {
    return integral_through(
        in_new_variable(f, radicands[0], factored(root), x, variable) * factored(derivative(variable, t)), t, value, x,
        integrator);
  };
  if (const std::optional<Expr> w = asymptotic_slope(f, y, c[2], x)) {
    const Expr variable = (t * t - c[0]) / (2 * *w * t + c[1]);
    return through(variable, t - *w * variable, y + *w * x);
  }
  const Expr r = expand((square_root_up_to_sign(gap) - c[1]) / (2 * c[2]));
  const Expr variable = (r * t * t + c[2] * r + c[1]) / (t * t - c[2]);
  return through(variable, t * (variable - r), y / (x - r));
}

}  // namespace reckon::fractions
