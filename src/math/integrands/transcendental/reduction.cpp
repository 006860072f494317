// Near a factor B of the denominator, L(n/B^m) is n*L(1/B^m) but for a lower pole. So one division modulo B gives the n
// that removes the highest pole of r. Infinity is treated alike, with powers of t.
#include "math/integrands/transcendental/reduction.h"

#include <numeric>

#include "math/arith/polynomial.h"
#include "math/arith/ring.h"
#include "math/integrands/transcendental/shapes.h"

namespace reckon::transcendental {
namespace {

constexpr long kMostRoots = 8;  // Of one factor. Each brings several terms to the answer.

// Rational functions of t, over the field of all else.
class Fractions {
 public:
  Fractions(const Exprs& expressions, const Expr& t) : ring(expressions), index_(ring.index_of(t).value_or(0)) {
    if (!ring.index_of(t)) fail(Fault::unable, "The function is not rational.");
  }

  const Ring ring;

  Ratio whole(const Poly& p) const { return {p, Poly(ring, 1)}; }
  static Ratio inverse(const Ratio& r) {
    if (r.above.is_zero()) fail(Fault::unable, "Two factors share a root.");
    return {r.below, r.above};
  }
  Ratio minus(const Ratio& a, const Ratio& b) const { return a + Ratio{Poly(ring) - b.above, b.below}; }
  static Expr to_expr(const Ratio& r) { return r.above.to_expr() / r.below.to_expr(); }
  long degree(const Poly& p) const { return p.degree(index_); }
  long degree(const Ratio& r) const { return degree(r.above) - degree(r.below); }

  Ratio power_of_t(long exponent) const {
    Poly t(ring);
    fmpq_mpoly_gen(t, static_cast<slong>(index_), ring.ctx());
    return whole(t.power(exponent));
  }
  Poly coefficient(const Poly& p, long exponent) const {
    Poly found(ring);
    const auto variable = static_cast<slong>(index_);
    const auto power = static_cast<ulong>(exponent);
    fmpq_mpoly_get_coeff_vars_ui(found, p, &variable, &power, 1, ring.ctx());
    return found;
  }
  Ratio leading(const Ratio& r) const {
    return whole(coefficient(r.above, degree(r.above))) * inverse(whole(coefficient(r.below, degree(r.below))));
  }
  Poly slope(const Poly& p) const {
    Poly found(ring);
    fmpq_mpoly_derivative(found, p, static_cast<slong>(index_), ring.ctx());
    return found;
  }
  Ratio slope(const Ratio& r) const {
    return whole(slope(r.above) * r.below - r.above * slope(r.below)) * inverse(whole(r.below * r.below));
  }
  long multiplicity(Poly p, const Poly& factor) const {
    long count = 0;
    for (Poly quotient(ring); fmpq_mpoly_divides(quotient, p, factor, ring.ctx()) != 0; p = quotient) ++count;
    return count;
  }

  std::pair<Ratio, Ratio> divided(Ratio a, const Ratio& b) const {
    Ratio quotient = whole(Poly(ring));
    while (!a.above.is_zero() && degree(a) >= degree(b)) {
      const Ratio step = leading(a) * inverse(leading(b)) * power_of_t(degree(a) - degree(b));
      quotient = quotient + step;
      a = minus(a, step * b);
    }
    return {quotient, a};
  }

  Ratio modulo(const Ratio& r, const Poly& modulus) const {
    using Row = std::pair<Ratio, Ratio>;  // A remainder, and what multiplies the denominator to give it.
    Row older = {whole(modulus), whole(Poly(ring))};
    Row newer = {divided(whole(r.below), older.first).second, whole(Poly(ring, 1))};
    while (degree(newer.first) > 0) {
      const auto [quotient, remainder] = divided(older.first, newer.first);
      older = std::exchange(newer, {remainder, minus(older.second, quotient * newer.second)});
    }
    const Ratio above = divided(whole(r.above), whole(modulus)).second;
    return divided(above * newer.second, whole(modulus)).second * inverse(newer.first);
  }

  std::vector<std::pair<Poly, long>> factors_in_t(const Poly& p) const {
    if (degree(p) <= 0) return {};
    auto factors = p.factors().second;
    std::erase_if(factors, [this](const auto& factor) { return degree(factor.first) == 0; });
    return factors;
  }

 private:
  size_t index_;
};

Exprs roots_of_factor(const Fractions& field, const Poly& factor) {
  const long degree = field.degree(factor);
  long step = degree;
  for (long k = 1; k < degree; ++k) step = field.coefficient(factor, k).is_zero() ? step : std::gcd(step, k);
  if (degree > 2 * step || degree > kMostRoots) fail(Fault::unable, "The poles have no short form.");
  const Expr a = field.coefficient(factor, degree).to_expr();
  const Expr c = field.coefficient(factor, 0).to_expr();
  Exprs powers = {-c / a};
  if (degree > step) {
    const Expr b = field.coefficient(factor, step).to_expr();
    const Expr root = any_root(b * b - 4 * a * c);
    if (root == 0) fail(Fault::unable, "Two poles coincide.");
    powers = {compact((root - b) / (2 * a)), compact((-root - b) / (2 * a))};
  }
  if (step == 1) return powers;
  Exprs roots;
  for (const Expr& power : powers) {
    const Expr root = any_root(power, step);
    for (long k = 0; k < step; ++k) roots.push_back(root * pow(-1, rational(2 * k, step)));
  }
  return roots;
}

}  // namespace

Reduction reduced(const Expr& r, const Expr& t, const Expr& a, const Expr& b) {
  if (r == 0) return {{}, 0};
  const Fractions field({r, t, a, b}, t);
  const Ratio first = field.ring.ratio(a);
  const Ratio second = field.ring.ratio(b);
  const auto image = [&](const Ratio& c) { return first * field.slope(c) + second * c; };
  Ratio rest = field.ring.ratio(r);
  if (std::max(field.degree(rest.above), field.degree(rest.below)) > kHighestPower)
    fail(Fault::unable, "The degree is too high.");
  Exprs pieces;
  for (const auto& [factor, highest] : field.factors_in_t(rest.below)) {
    const Ratio base = field.whole(factor);
    const auto reciprocal = [&, &p = factor](long m) { return Fractions::inverse(field.whole(p.power(m))); };
    const long high = highest + field.multiplicity(first.above, factor);
    const long shift = field.multiplicity(image(reciprocal(high)).below, factor) - high;
    for (long order = highest; order >= std::max(shift, 1L); --order) {
      if (rest.above.is_zero() || field.multiplicity(rest.below, factor) != order) continue;
      const Ratio unit = reciprocal(order - shift);
      const Ratio unit_image = image(unit);
      if (unit_image.above.is_zero() || field.multiplicity(unit_image.below, factor) != order) break;
      const Ratio above = field.modulo(rest * Fractions::inverse(unit_image), factor);
      pieces.push_back(Fractions::to_expr(above) / pow(Fractions::to_expr(base), order - shift));
      rest = field.minus(rest, image(above * unit));
    }
  }
  const long growth = b == 0 ? field.degree(first) - 1 : std::max(field.degree(first) - 1, field.degree(second));
  while (!rest.above.is_zero() && field.degree(rest) >= growth) {
    const Ratio unit = field.power_of_t(field.degree(rest) - growth);
    const Ratio unit_image = image(unit);
    if (unit_image.above.is_zero() || field.degree(unit_image) != field.degree(rest)) break;
    const Ratio scale = field.leading(rest) * Fractions::inverse(field.leading(unit_image));
    pieces.push_back(Fractions::to_expr(scale) * Fractions::to_expr(unit));
    rest = field.minus(rest, scale * unit_image);
  }
  return {pieces, Fractions::to_expr(rest)};
}

std::vector<Pole> simple_poles(const Expr& r, const Expr& t) {
  if (!contains(r, t)) return {};
  const Fractions field({r, t}, t);
  const Ratio ratio = field.ring.ratio(r);
  std::vector<Pole> poles;
  for (const auto& [factor, order] : field.factors_in_t(ratio.below)) {
    if (order > 1) fail(Fault::unable, "A pole is not simple.");
    const Exprs roots = roots_of_factor(field, factor);
    const Ratio quotient = field.whole(ratio.above) * Fractions::inverse(field.whole(field.slope(ratio.below)));
    const Expr residue = factored(Fractions::to_expr(field.modulo(quotient, factor)));
    // At the root of a binomial, a multiple of 1/t is often shorter than one of t.
    const Expr other = roots.size() == 1
                           ? residue
                           : factored(Fractions::to_expr(field.modulo(quotient * field.power_of_t(1), factor))) / t;
    for (const Expr& root : roots)
      poles.push_back({root, briefest({restored(residue, t, root), restored(other, t, root)})});
  }
  return poles;
}

Expr value_at_infinity(const Expr& r, const Expr& t) {
  if (!contains(r, t)) return r;
  const Fractions field({r, t}, t);
  const Ratio ratio = field.ring.ratio(r);
  if (ratio.above.is_zero() || field.degree(ratio) < 0) return 0;
  if (field.degree(ratio) > 0) fail(Fault::unable, "There is a pole at infinity.");
  return compact(Fractions::to_expr(field.leading(ratio)));
}

}  // namespace reckon::transcendental
