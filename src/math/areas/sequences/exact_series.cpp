#include "math/areas/sequences/exact_series.h"

#include <cmath>
#include "math/areas/sequences/rational_terms.h"
#include "math/arith/polynomial.h"
#include "math/term/effort.h"
#include "math/term/flint_values.h"

namespace reckon {
namespace {

// Keeps the coefficients at parity, parity + 2, ... of the product, as far as `count` of them.
void halved_product(FmpzPoly& a, const FmpzPoly& b, long parity, long count) {
  const auto bits = static_cast<double>(std::abs(fmpz_poly_max_bits(a)) + std::abs(fmpz_poly_max_bits(b)));
  if (bits > kMaxNumberBits || bits * static_cast<double>(a->length + b->length) > kMostBitsOfSeries)
    refuse_long_coefficient();
  FmpzPoly product;
  fmpz_poly_mullow(product, a, b, 2 * count);
  fmpz_poly_zero(a);
  for (long k = parity; k < product->length; k += 2) fmpz_poly_set_coeff_fmpz(a, k / 2, product->coeffs + k);
  spend_steps(product->length);
}

}  // namespace

bool is_rational_in(const Expr& f, const Expr& x) { return is_rational_in_symbols(f) && symbols_except(f, x).empty(); }

double degree_bound_in(const Expr& f, const Expr& x) {
  if (f.size() == 0) return f == x ? 1 : 0;
  if (f.is(Kind::pow)) return degree_bound_in(f[0], x) * (f[1].is_number() ? std::abs(f[1].value().get_d()) : 1);
  const bool keeps_highest = f.is(Kind::add) && is_polynomial(f, x);
  double degree = 0;
  for (const Expr& arg : f.args())
    degree = keeps_highest ? std::max(degree, degree_bound_in(arg, x)) : degree + degree_bound_in(arg, x);
  return degree;
}

// Bostan and Mori: p(x)/q(x) is p(x)*q(-x) over an even polynomial, so half of the numerator can be dropped.
Rational coefficient_by_halving(const Expr& f, const Expr& x, Integer index) {
  const SeriesRatio ratio(f, x);
  index -= ratio.shift;
  if (index < 0 || ratio.above.empty()) return 0;
  FmpzPoly above(ratio.above);
  FmpzPoly below(ratio.below);
  const auto constant_term = [&] {
    return above->length == 0 ? Rational(0) : Rational(Rational(to_integer(above->coeffs)) / to_integer(below->coeffs));
  };
  const Rational scale = ratio.above[0].value() / ratio.below[0].value() / constant_term();
  for (; index > 0 && above->length > 0; index /= 2) {
    FmpzPoly mirrored;
    fmpz_poly_set(mirrored, below);
    for (long k = 1; k < mirrored->length; k += 2) fmpz_neg(mirrored->coeffs + k, mirrored->coeffs + k);
    const long count = std::min(Integer(index / 2 + 1), Integer(above->length + below->length)).get_si();
    halved_product(above, mirrored, index % 2 == 0 ? 0 : 1, count);
    halved_product(below, mirrored, 0, count);
  }
  return scale * constant_term();
}

}  // namespace reckon
