#include "math/arith/truncated_series.h"

#include <cmath>

#include "math/arith/trigonometry.h"
#include "math/term/effort.h"
#include "math/term/flint_values.h"
// After FLINT's own.
#include <flint/fmpq_poly.h>

namespace reckon {
namespace {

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
  static const std::map<std::string_view, SeriesFunction> all = {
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

}  // namespace

void refuse_long_coefficient() {
  fail(Fault::too_large,
       "The coefficient, or those on the way to it, pass ten million digits. Ask for a formula in n.");
}

std::optional<std::map<long, Rational>> laurent_coefficients(const Expr& f, const Expr& x, long from, long to) {
  constexpr long kSpareTerms = 7;  // For the first terms that cancel. If more do, the work is done again.
  const Expr plain = in_sines_and_cosines(f);
  for (long length = std::max(to, 1L) + kSpareTerms; length <= 2 * kHighestSeriesIndex;) {
    const std::optional<TruncatedSeries> series = SeriesArithmetic(x, length).of(plain);
    if (!series) return std::nullopt;
    length += to - series->end() + kSpareTerms;
    if (series->end() < to) continue;
    std::map<long, Rational> coefficients;
    for (long index = std::max(from, series->low); index < to; ++index) {
      if (Rational own = series->at(index); own != 0) coefficients.emplace(index, std::move(own));
    }
    return coefficients;
  }
  return std::nullopt;
}

}  // namespace reckon
