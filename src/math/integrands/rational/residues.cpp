// A fraction a/p with an irreducible denominator. Its residues are the values of r = a/p' modulo p at the roots of p.
//
// As Lazard, Rioboo and Trager saw, roots with one residue share a logarithm. If r takes two values, m + s and m - s,
// then p is U^2 - s^2*V^2, and the integral is m*log(p) + 2*s*atanh(s*V/U). For imaginary s, Rioboo's conversion
// writes that with arctangents of polynomials, which do not jump. Otherwise a quartic may split over a square root, and
// in the end each root gets its own logarithm.
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/integrands/rational/logarithms.h"
#include "math/term/formula.h"

namespace reckon::fractions {
namespace {

constexpr long kMostNamedRoots = 60;  // The answer names each of them once for each of its powers.

// The integral of 1/(1 + square*w^2) in w = v/u, but for steps. By Bezout, v*d - u*c = 1 lowers both degrees.
Expr continuous_arctangent(const Scalar& weight, const Scalar& square, Dense u, Dense v, const Expr& x) {
  Exprs terms;
  const auto take = [&](const Dense& polynomial) {
    const auto [content, rest] = polynomial.content_and_rest(x);
    terms.push_back(arctangent(-weight * content / square, content * content / square, {rest}));
  };
  while (v.degree() > 0) {
    const Dense d = inverse(v, u);
    const Dense c = (v * d - Dense::constant(1)) / u;
    take(u * d + v * c * square);
    u = d;
    v = c;
  }
  take(u / v);
  return add(terms);
}

std::optional<Expr> with_two_residues(const Dense& residue, const Dense& p, const Setting& setting) {
  if (p.degree() % 2 != 0) return std::nullopt;
  const Dense squared = residue * residue % p;
  const Scalar mean = squared[residue.degree()] / (residue.leading() * 2);
  const Dense rest = squared - residue * (mean * 2);
  if (rest.degree() > 0) return std::nullopt;
  const Scalar square = rest[0] + mean * mean;
  const auto [u, v] = small_multiple(Dense::constant(mean) - residue, p, p.degree() / 2);
  const Expr& x = setting.variable;
  const Expr even = logarithmic_part(p.slope() * mean, p, setting);
  if (p.is_numeric() && is_plainly_negative(square)) return even + continuous_arctangent(square * 2, -square, u, v, x);
  const auto [u_content, u_rest] = u.content_and_rest(x);
  const auto [v_content, v_rest] = v.content_and_rest(x);
  const Scalar ratio = v_content / u_content;
  return even + arctangent(square * ratio * 2, -square * ratio * ratio, {v_rest, 1 / u_rest});
}

// Ferrari: p is (x^2 + p3*x/2 + y/2)^2 less a square, for each root y of the resolvent cubic.
std::optional<Expr> over_two_quadratics(const Dense& above, const Dense& below, const Setting& setting) {
  if (below.degree() != 4) return std::nullopt;
  const Dense p = below * below[4].power(-1);
  const Dense resolvent(
      Scalars{sum({p[0] * p[2] * 4, -p[1] * p[1], -p[0] * p[3] * p[3]}), p[1] * p[3] - p[0] * 4, -p[2], 1});
  std::vector<Dense> factors = irreducible_factors(resolvent, setting.field);
  std::ranges::stable_sort(factors, {}, &Dense::degree);
  for (const Dense& factor : factors) {
    if (factor.degree() > (p.is_numeric() ? 2 : 1)) break;
    // The greatest root gives real quadratics.
    const Scalar y = factor.degree() == 1
                         ? -factor[0] / factor[1]
                         : setting.field.square_root(discriminant(factor) / (factor[2] * factor[2] * 4)) -
                               factor[1] / (factor[2] * 2);
    const Dense u(Scalars{y / 2, p[3] / 2, 1});
    const Dense square = u * u - p;
    if (square.degree() != 2 || is_plainly_negative(square[2])) continue;
    const Dense v = Dense(Scalars{square[1] / (square[2] * 2), 1}) * setting.field.square_root(square[2]);
    const auto over = [&](const Dense& own, const Dense& other) {
      return logarithmic_part(above * inverse(other * below[4], own) % own, own, setting);
    };
    return over(u + v, u - v) + over(u - v, u + v);
  }
  return std::nullopt;
}

Expr root_by_root(const Dense& residue, const Dense& p, const Setting& setting) {
  const Expr z = fresh_symbol(0);
  const Expr& x = setting.variable;
  const Expr general_weight = residue.to_expr(z);
  const Expr polynomial = p.to_expr(z);
  const bool is_real =
      p.is_numeric() && residue.is_numeric() && !contains(list({general_weight, polynomial}), imaginary_unit());
  Exprs terms;
  for (const Expr& root : exact_roots(p, setting.field.scope)) {
    const Expr weight = expand(substitute(general_weight, z, root));
    const Ball place = enclose(root);
    if (!is_real || !place.finite() || place.may_be_real()) {
      terms.push_back(weight * log(x - root));
    } else if (place.imaginary_part().positive()) {  // Together with its conjugate.
      const Expr shifted = x - call("re", {root});
      const Expr height = call("im", {root});
      terms.push_back(formula("re(u)*log(v) - 2*im(u)*atan(w)",
                              {weight, expand(shifted * shifted + height * height), expand(shifted / height)}));
    }
  }
  return add(terms);
}

}  // namespace

Exprs exact_roots(const Dense& p, const Scope& scope) {
  const Expr z = fresh_symbol(0);
  Exprs roots;
  for (const Root& root : polynomial_roots(p.to_expr(z), z, scope)) roots.push_back(root.value);
  // The decimal in a root_of only tells which root it is.
  const auto is_rounded = [](const Expr& root) { return root.has_decimals() && !has_call(root, "root_of"); };
  if (std::ranges::any_of(roots, is_rounded)) fail(Fault::unable, "The poles have no closed form.");
  return roots;
}

Expr by_residues(const Dense& above, const Dense& below, const Setting& setting) {
  if (below.degree() > kMostNamedRoots) fail(Fault::too_large, "The denominator has too many roots.");
  const Dense residue = above * inverse(below.slope(), below) % below;
  if (const auto found = with_two_residues(residue, below, setting)) return *found;
  if (const auto found = over_two_quadratics(above, below, setting)) return *found;
  return root_by_root(residue, below, setting);
}

}  // namespace reckon::fractions
