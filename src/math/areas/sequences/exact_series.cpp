#include "math/areas/sequences/exact_series.h"

#include <cmath>
#include "math/areas/sequences/rational_terms.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/term/effort.h"
// After FLINT's own.
#include <flint/fmpq_poly.h>

namespace reckon {
namespace {

// All the coefficients of one polynomial together: 120 million digits, as elsewhere.
constexpr double kMostBitsOfSeries = 4e8;

[[noreturn]] void refuse_long_coefficient() {
  fail(Fault::too_large,
       "The coefficient, or those on the way to it, pass ten million digits. Ask for a formula in n.");
}

// x^low*(terms + O(x^known)). The terms start with one that is not 0, unless none is known.
struct TruncatedSeries {
  TruncatedSeries(long low, long known) : low(low), known(known) { fmpq_poly_init(terms); }
  TruncatedSeries(TruncatedSeries&& other) noexcept : TruncatedSeries(other.low, other.known) {
    fmpq_poly_swap(terms, other.terms);
  }
  TruncatedSeries& operator=(TruncatedSeries&& other) noexcept {
    low = other.low;
    known = other.known;
    fmpq_poly_swap(terms, other.terms);
    return *this;
  }
  ~TruncatedSeries() { fmpq_poly_clear(terms); }

  long end() const { return low + known; }
  Rational at(long index) const {
    Fmpq value;
    if (index >= low) fmpq_poly_get_coeff_fmpq(value, terms, index - low);
    return to_rational(value);
  }
  void start_at(long index) {  // Which is not above `low`.
    if (low - index < end() - index && known > 0) fmpq_poly_shift_left(terms, terms, low - index);
    known = end() - index;
    low = index;
  }
  void cut_at(long index) {
    known = std::max(std::min(known, index - low), 0L);
    low = std::min(low, index);
    fmpq_poly_truncate(terms, known);
  }
  void skip_zeros() {
    long zeros = 0;
    while (zeros < terms->length && fmpz_is_zero(terms->coeffs + zeros) != 0) ++zeros;
    if (terms->length == 0) zeros = known;
    fmpq_poly_shift_right(terms, terms, zeros);
    low += zeros;
    known -= zeros;
  }

  long low;
  long known;
  fmpq_poly_t terms;
};

using SeriesFunction = void (*)(fmpq_poly_struct*, const fmpq_poly_struct*, slong);

// Each takes a series with no constant term.
SeriesFunction series_function(const Expr& e) {
  if (e.is_exp()) return fmpq_poly_exp_series;
  const std::map<std::string_view, SeriesFunction> all = {
      {"sin", fmpq_poly_sin_series},     {"cos", fmpq_poly_cos_series},    {"sinh", fmpq_poly_sinh_series},
      {"cosh", fmpq_poly_cosh_series},   {"atan", fmpq_poly_atan_series},  {"asin", fmpq_poly_asin_series},
      {"atanh", fmpq_poly_atanh_series}, {"asinh", fmpq_poly_asinh_series}};
  return all.contains(e.name()) ? all.at(e.name()) : nullptr;
}

class SeriesArithmetic {
 public:
  SeriesArithmetic(Expr x, long length) : x_(std::move(x)), length_(length) {}

  std::optional<TruncatedSeries> of(const Expr& e) const {
    spend_steps(length_);
    if (e.is_number() || e == x_) {
      TruncatedSeries series(e == x_ ? 1 : 0, length_);
      fmpq_poly_set_fmpq(series.terms, Fmpq(e == x_ ? 1 : e.value()));
      series.skip_zeros();
      return series;
    }
    if (e.size() == 0 || (e.is(Kind::call) && e.size() > 1)) return std::nullopt;
    std::optional<TruncatedSeries> total = of(e[e.is_exp() ? 1 : 0]);
    if (!total) return std::nullopt;
    if (e.is(Kind::call) || e.is_exp()) return composed(e, *std::move(total));
    if (e.is(Kind::pow)) return e[1].is_number() ? raised(*std::move(total), e[1].value()) : std::nullopt;
    for (size_t i = 1; i < e.size(); ++i) {
      std::optional<TruncatedSeries> next = of(e[i]);
      if (!next) return std::nullopt;
      (e.is(Kind::add) ? add_to : multiply)(*total, *next);
    }
    return total;
  }

 private:
  static void add_to(TruncatedSeries& total, TruncatedSeries& other) {
    const long end = std::min(total.end(), other.end());
    const long low = std::min(total.low, other.low);
    for (TruncatedSeries* each : {&total, &other}) {
      each->cut_at(end);
      each->start_at(low);
    }
    fmpq_poly_add(total.terms, total.terms, other.terms);
    total.skip_zeros();
  }

  static void multiply(TruncatedSeries& total, TruncatedSeries& other) {
    total.low += other.low;
    total.known = std::min(total.known, other.known);
    fmpq_poly_mullow(total.terms, total.terms, other.terms, total.known);
  }

  std::optional<TruncatedSeries> composed(const Expr& e, TruncatedSeries inner) const {
    const SeriesFunction function = e.is_call("log") ? fmpq_poly_log_series : series_function(e);
    if (function == nullptr || inner.low < 0 || inner.end() < 1 || inner.at(0) != (e.is_call("log") ? 1 : 0))
      return std::nullopt;
    inner.cut_at(2 * length_);
    inner.start_at(0);
    function(inner.terms, inner.terms, inner.known);
    inner.skip_zeros();
    return inner;
  }

  static std::optional<TruncatedSeries> raised(TruncatedSeries base, const Rational& exponent) {
    constexpr double kHighestPowerOfVariable = 1e15;  // Sums of them fit a machine word.
    const bool is_whole = exponent.get_den() == 1;
    if (base.known == 0 || (!is_whole && (base.low != 0 || base.at(0) < 0)) ||
        std::abs(exponent.get_d() * static_cast<double>(base.low)) > kHighestPowerOfVariable)
      return std::nullopt;
    const Rational lead = base.at(base.low);
    const Expr scale = pow(lead, exponent);
    if (!scale.is_number()) return std::nullopt;
    fmpq_poly_scalar_div_fmpq(base.terms, base.terms, Fmpq(lead));
    const Integer count = ::abs(exponent.get_num());
    const auto known = static_cast<double>(base.known);
    if (known * known * static_cast<double>(bits_of(exponent)) > kMostBitsOfSeries) refuse_long_coefficient();
    if (exponent.get_den() <= 2 && count.fits_ulong_p()) {
      if (!is_whole) fmpq_poly_sqrt_series(base.terms, base.terms, base.known);
      if (exponent < 0) fmpq_poly_inv_series(base.terms, base.terms, base.known);
      if (count > 1) fmpq_poly_pow_trunc(base.terms, base.terms, count.get_ui(), base.known);
    } else {
      fmpq_poly_log_series(base.terms, base.terms, base.known);
      fmpq_poly_scalar_mul_fmpq(base.terms, base.terms, Fmpq(exponent));
      fmpq_poly_exp_series(base.terms, base.terms, base.known);
    }
    fmpq_poly_scalar_mul_fmpq(base.terms, base.terms, Fmpq(scale.value()));
    base.low = Rational(exponent * base.low).get_num().get_si();
    return base;
  }

  Expr x_;
  long length_;
};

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

std::optional<Rational> coefficient_by_series(const Expr& f, const Expr& x, long index) {
  constexpr long kSpareTerms = 8;  // For the first terms that cancel. If more do, the work is done again.
  const Expr plain = in_sines_and_cosines(f);
  for (long length = std::max(index, 0L) + kSpareTerms; length <= 2 * kHighestSeriesIndex;) {
    const std::optional<TruncatedSeries> series = SeriesArithmetic(x, length).of(plain);
    if (!series) return std::nullopt;
    if (series->end() > index) return series->at(index);
    length += index - series->end() + kSpareTerms;
  }
  return std::nullopt;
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
