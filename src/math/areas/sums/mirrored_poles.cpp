// For 0 < t < 2*pi and an a that is not whole, the sum of exp(i*k*t)/(k + a) over all whole k is
// pi*exp(i*(pi - t)*a)/sin(pi*a), and its derivatives in a give the higher powers. So each Lerch sum at exp(-i*t) is
// that, less one at exp(i*t). In a Fourier series whose coefficient has the parity of its wave, those left cancel.
#include "math/areas/sums/lerch_series.h"
#include "math/areas/sums/two_sided_series.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

Expr two_sided_lerch_sum(const Expr& t, long order, const Expr& a, Premises& premises) {
  // The formulas hold however it is split, and need no real parts.
  Exprs plain = terms_of(a);
  std::erase_if(plain, [](const Expr& e) { return contains(e, imaginary_unit()); });
  const Expr across = add(plain);
  const Expr height = expand((a - across) / imaginary_unit());
  const Expr rest = expand(pi() - t);
  const Exprs turns = {expand(pi() * across), expand(pi() * height)};
  const Expr sine = formula("sin(u)*cosh(v) + i*cos(u)*sinh(v)", turns);
  const Expr cosine = formula("cos(u)*cosh(v) - i*sin(u)*sinh(v)", turns);
  if (across == 0 && height.known(kReal)) {
    premises.need_nonzero(split_coefficient(height).second);
  } else if (sine.has_symbols() && !(across.is_number() && height.known(kReal))) {
    premises.need_nonzero(split_coefficient(across == 0 ? sine / imaginary_unit() : sine).second);
  }
  const Expr cotangent = fresh_symbol();
  Expr factor = pi();
  for (long j = 1; j < order; ++j) {
    factor = expand(
        formula("((pi*v - i*w)*u + pi*(1 + v^2)*p)/q", {factor, cotangent, rest, derivative(factor, cotangent), j}));
  }
  return substitute(factor, cotangent, cosine / sine) * exp(expand(imaginary_unit() * rest * across)) *
         formula("cosh(u) - sinh(u)", {rest * height}) / sine;
}

Expr without_whole_part(const Expr& e) {
  const Expr spread = expand(e);
  const Expr number = terms_of(spread)[0];
  return number.is_number() ? spread - Expr(floor_of(number.value())) : spread;
}

// Those of each wave, so that no wave comes below the line.
Expr with_fractions_joined(const Expr& e) {
  std::map<Expr, Expr> by_wave;
  for (const Expr& term : terms_of(expand(e))) {
    Exprs waves = factors_of(term);
    std::erase_if(waves, [](const Expr& factor) { return !factor.is_exp(); });
    Expr& weight = by_wave[mul(waves)];
    weight = weight + term / mul(waves);
  }
  Exprs terms;
  for (const auto& [wave, weight] : by_wave) terms.push_back(wave * cancel(weight));
  return add(terms);
}

}  // namespace

Expr sum_by_mirrored_poles(const Exprs& tails, const Expr& k, Premises& premises) {
  if (!has_call(list(tails), "sin cos") && !contains(list(tails), imaginary_unit())) no_closed_series();
  std::vector<std::pair<Spiral, SimplePole>> poles;
  bool is_continuous = true;  // In the angle, so that the formula holds at the ends of the period too.
  for (const Expr& tail : tails) {
    for (const auto& [rational, z, kernel] : series_parts(tail, k)) {
      if (kernel != 1 || !z.is_on_circle()) no_closed_series();
      const long degree = degree_of_ratio(rational, k);
      need_convergence(z, degree, premises);
      is_continuous = is_continuous && degree < -1;
      for (const SimplePole& pole : poles_of_ratio(rational, k, premises.scope()).second) poles.emplace_back(z, pole);
    }
  }
  const auto is_plain = [](const auto& own) { return own.first.angle() == 0 || gives_polylogs(own.second.offset); };
  if (std::ranges::all_of(poles, is_plain)) no_closed_series();
  std::map<Expr, Expr> unknowns;  // The Lerch sums that must cancel, by their angle, order and offset.
  Exprs terms;
  Exprs skipped;  // What moves each sum to its own first term.
  for (const auto& [z, pole] : poles) {
    const auto& [weight, offset, s] = pole;
    if (z.angle() == 0 || offset.is_integer()) {
      terms.push_back(weight * lerch_sum(z, s, offset, premises));
      continue;
    }
    const bool is_mirrored = runs_backward(z.angle());
    const Spiral forward = is_mirrored ? Spiral(1, -z.angle()) : z;
    const Expr a = without_whole_part(is_mirrored ? 1 - offset : offset);
    Expr own = unknowns.try_emplace(list({forward.angle(), s, a}), fresh_symbol(0)).first->second;
    if (is_mirrored) {
      const Expr t = in_first_turn(forward.angle(), is_continuous, premises);
      own = pow(-1, s) * forward.to_the(1) * (two_sided_lerch_sum(t, s, a, premises) - own);
    }
    const Expr from = is_mirrored ? 1 - a : a;
    terms.push_back(weight * own * z.to_the(from - offset));
    skipped.push_back(weight * with_start_moved(0, z, s, from, offset));
  }
  Expr total = add(terms);
  for (const auto& [key, unknown] : unknowns) {
    if (is_zero(expand(derivative(total, unknown)), premises.scope()) != Truth::yes) no_closed_series();
    total = substitute(total, unknown, 0);
  }
  return total + with_fractions_joined(add(skipped));
}

}  // namespace reckon
