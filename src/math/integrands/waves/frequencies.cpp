// A product of two waves is a sum of waves of the sum and the difference of their angles.
#include "math/integrands/waves/frequencies.h"

#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/integrands/common/wave_form.h"
#include "math/integrands/waves/short_sums.h"

namespace reckon::wave_family {
namespace {

struct Harmonic {
  Expr angle;
  bool is_sine;
  friend bool operator<(const Harmonic& a, const Harmonic& b) {
    return a.is_sine != b.is_sine ? b.is_sine : a.angle < b.angle;
  }
};
using Spectrum = std::map<Harmonic, Expr>;

void add_harmonic(Spectrum& sum, const Harmonic& wave, const Expr& size) {
  const bool flips = looks_negative(wave.angle);
  Expr& total = sum[{flips ? -wave.angle : wave.angle, wave.is_sine}];
  total = total + (flips && wave.is_sine ? -size : size);
}

Spectrum spectrum_product(const Spectrum& left, const Spectrum& right, int sign) {
  Spectrum product;
  for (const auto& [a, first] : left) {
    for (const auto& [b, second] : right) {
      const Expr half = first * second / (a.is_sine && b.is_sine ? -2 * sign : 2);
      add_harmonic(product, {a.angle + b.angle, a.is_sine != b.is_sine}, half);
      add_harmonic(product, {a.angle - b.angle, a.is_sine != b.is_sine}, b.is_sine ? -half : half);
    }
  }
  return product;
}

std::optional<Spectrum> spectrum_of(const Expr& e, const Expr& x, int sign) {
  if (!contains(e, x)) return Spectrum{{{0, false}, e}};
  if (e.is(Kind::call)) {
    if (!(sign > 0 ? e.is_among("sin cos") : e.is_among("sinh cosh")) || !slope_and_offset(e[0], x))
      return std::nullopt;
    return Spectrum{{{expand(e[0]), e.is_among("sin sinh")}, 1}};
  }
  const long repeats = e.is(Kind::pow) ? e[1].small_integer().value_or(0) : 1;
  if (repeats < 1 || e == x) return std::nullopt;
  Spectrum total = {{{0, false}, e.is(Kind::add) ? 0 : 1}};
  for (const Expr& part : e.is(Kind::pow) ? Exprs{e[0]} : e.args()) {
    const std::optional<Spectrum> own = spectrum_of(part, x, sign);
    if (!own) return std::nullopt;
    if (e.is(Kind::add)) {
      for (const auto& [wave, size] : *own) add_harmonic(total, wave, size);
    } else {
      for (long k = 0; k < repeats; ++k) total = spectrum_product(total, *own, sign);
    }
  }
  return total;
}

}  // namespace

std::optional<Expr> integral_of_frequencies(const Expr& f, const Expr& x) {
  const Exprs waves = parts_where(f, [&x](const Expr& e) { return is_wave_of(e, x); });
  if (std::ranges::all_of(waves, [&waves](const Expr& e) { return e[0] == waves[0][0]; })) return std::nullopt;
  const int sign = waves[0].is_among(kCircular) ? 1 : -1;
  const std::optional<Spectrum> spectrum = spectrum_of(f, x, sign);
  if (!spectrum) return std::nullopt;
  const auto wave = [sign](bool is_sine, const Expr& angle) {
    return call(std::string(is_sine ? "sin" : "cos") + (sign > 0 ? "" : "h"), {angle});
  };
  TermSum sum(x);
  for (const auto& [harmonic, size] : *spectrum) {
    if (const auto line = slope_and_offset(harmonic.angle, x)) {
      // The angle is turned so that its slope reads p - q, and not q - p.
      const Exprs rates = terms_of(line->first);
      const auto first = std::ranges::find_if(rates, &Expr::has_symbols);
      const int turn = first != rates.end() && looks_negative(*first) ? -1 : 1;
      sum.add((harmonic.is_sine ? -sign : turn) * size / line->first,
              wave(!harmonic.is_sine, (turn * line->first) * x + turn * line->second));
    } else {
      sum.add(size * wave(harmonic.is_sine, harmonic.angle), x);
    }
  }
  return sum.total();
}

}  // namespace reckon::wave_family
