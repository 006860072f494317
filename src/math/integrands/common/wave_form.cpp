#include "math/integrands/common/wave_form.h"

#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"

namespace reckon {
namespace {

constexpr long kHighestHarmonic = 32;  // Past it the polynomials in one angle are too long to read.

struct SineAndCosine {
  Expr s;
  Expr c;
};

Expr wave_from(const Expr& wave, const SineAndCosine& of) {
  if (wave.is_among("sin sinh")) return of.s;
  if (wave.is_among("cos cosh")) return of.c;
  if (wave.is_among("tan tanh")) return of.s / of.c;
  if (wave.is_among("cot coth")) return of.c / of.s;
  return pow(wave.is_among("sec sech") ? of.c : of.s, -1);
}

// Of times*angle + shift.
SineAndCosine harmonic_of(const WaveForm& w, long times, const Expr& shift) {
  SineAndCosine total{0, 1};
  for (long k = 0; k < std::abs(times); ++k)
    total = {expand(total.s * w.c + total.c * w.s), expand(total.c * w.c - w.sign * total.s * w.s)};
  // Only the odd factors are taken out, so that what is left is even in both s and c.
  const auto with_outside = [](const Expr& e, const Expr& factor) { return factor * expand(e / factor); };
  const bool is_odd = times % 2 != 0;
  total = {with_outside(times < 0 ? -total.s : total.s, is_odd ? w.s : w.s * w.c),
           with_outside(total.c, is_odd ? w.c : 1)};
  const SineAndCosine by{w.wave("sin", shift), w.wave("cos", shift)};
  return {total.s * by.c + total.c * by.s, total.c * by.c - w.sign * total.s * by.s};
}

// The angle is taken from a wave that divides or is under a root, since the others are easily shifted.
Expr leading_wave(const Expr& f, const Exprs& waves) {
  const auto is_awkward = [&f](const Expr& wave) {
    return !wave.is_among("sin cos sinh cosh") || !is_polynomial(f, wave);
  };
  const auto found = std::ranges::find_if(waves, is_awkward);
  return found == waves.end() ? waves[0] : *found;
}

struct WavePowers {
  long s = 0;
  long c = 0;

  long fewest_waves() const { return s == 0 && c == 0 ? 0 : s == 0 || c == 0 || s == -c ? 1 : 2; }
};

// Takes the whole powers of s and c out of a list of factors.
WavePowers take_wave_powers(Exprs& factors, const WaveForm& w) {
  WavePowers powers;
  std::erase_if(factors, [&](const Expr& factor) {
    const auto [base, exponent] = base_and_exponent(factor);
    const std::optional<long> count = base == w.s || base == w.c ? exponent.small_integer() : std::nullopt;
    if (count) (base == w.s ? powers.s : powers.c) += *count;
    return count.has_value();
  });
  return powers;
}

// Moves whole powers into a root of a monomial, if that leaves fewer waves.
void absorb_wave_powers(Expr& root, WavePowers& outside, const WaveForm& w) {
  if (!root.is(Kind::pow) || root[1].is_integer()) return;
  Exprs rest = factors_of(root[0]);
  const WavePowers inside = take_wave_powers(rest, w);
  const Expr scale = mul(rest);
  if (contains(scale, w.s) || contains(scale, w.c)) return;
  const auto left_by = [&](long n) { return WavePowers{outside.s - n * inside.s, outside.c - n * inside.c}; };
  long best = 0;
  for (const auto& [have, unit] : {std::pair(outside.s, inside.s), std::pair(outside.c, inside.c),
                                   std::pair(outside.s + outside.c, inside.s + inside.c)}) {
    if (unit != 0 && left_by(have / unit).fewest_waves() < left_by(best).fewest_waves()) best = have / unit;
  }
  outside = left_by(best);
  if (best != 0) root = pow(root[0], root[1] + best) * pow(scale, -best);
}

}  // namespace

bool is_wave_of(const Expr& e, const Expr& x) { return e.is_among(kCircular | kHyperbolic) && contains(e, x); }

Expr WaveForm::wave(std::string_view name, const Expr& other) const {
  return sign > 0 ? call(name, {other}) : call(std::string(name) + "h", {other});
}

Expr WaveForm::in_waves(const Expr& e) const {
  if ((e.symbol_bits() & (s.symbol_bits() | c.symbol_bits())) == 0) return e;
  const auto inside = [this](const Expr& part) {
    return map_args(part, [this](const Expr& arg) { return in_waves(arg); });
  };
  if (e.is(Kind::add) || e.is(Kind::call)) return inside(e);
  Exprs factors = factors_of(e);
  WavePowers powers = take_wave_powers(factors, *this);
  for (Expr& factor : factors) {
    absorb_wave_powers(factor, powers, *this);
    factor = inside(factor);
  }
  const auto put = [&](std::string_view above, std::string_view below, long count) {
    if (count != 0) factors.push_back(pow(wave(count > 0 ? above : below), std::abs(count)));
  };
  const long shared = powers.s * powers.c >= 0 ? 0 : std::abs(powers.s) < std::abs(powers.c) ? powers.s : -powers.c;
  put("tan", "cot", shared);
  put("sin", "csc", powers.s - shared);
  put("cos", "sec", powers.c + shared);
  return mul(factors);
}

std::optional<WaveForm> wave_form(const Expr& f, const Expr& x) {
  const Exprs waves = parts_where(f, [&x](const Expr& part) { return is_wave_of(part, x); });
  if (waves.empty()) return std::nullopt;
  const bool has_one_angle = std::ranges::all_of(waves, [&waves](const Expr& e) { return e[0] == waves[0][0]; });
  const Expr leader = has_one_angle ? waves[0] : leading_wave(f, waves);
  const auto line = slope_and_offset(leader[0], x);
  if (!line) return std::nullopt;
  std::vector<Rational> ratios;
  Integer parts = 1;
  for (const Expr& wave : waves) {
    const auto own = wave[0] == leader[0] ? line : slope_and_offset(wave[0], x);
    if (!own || wave.is_among(kCircular) != leader.is_among(kCircular)) return std::nullopt;
    const Expr ratio = own->first == line->first ? Expr(1) : cancel(own->first / line->first);
    if (!ratio.is_number()) return std::nullopt;
    ratios.push_back(ratio.value());
    parts = lcm(parts, ratio.value().get_den());
  }
  WaveForm w{leader[0] / parts, line->first / parts, leader.is_among(kCircular) ? 1 : -1, fresh_symbol(0),
             fresh_symbol(0)};
  Substitution forms;
  for (size_t i = 0; i < waves.size(); ++i) {
    const Integer times = Rational(ratios[i] * parts).get_num();
    if (::abs(times) > kHighestHarmonic) return std::nullopt;
    const Expr& own = waves[i][0];
    forms[waves[i]] =
        wave_from(waves[i], own == w.angle ? SineAndCosine{w.s, w.c}
                                           : harmonic_of(w, times.get_si(), expand(own - times * w.angle)));
  }
  w.form = substitute(f, forms);
  return w;
}

}  // namespace reckon
