// A function g of c + d, where d is bounded, lies in g(c) + d*g'(c + [0, 1]*d), since balls are convex. Powers and
// logarithms first take out the largest scale, and an exponential turns rising terms into a scale.
#include "math/areas/sums/far_arithmetic.h"

#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr size_t kMostFarTerms = 4;  // Enough for exp(-(x - a)^2), or for Stirling's formula.
constexpr long kStepsOfFarTerm = 10;
constexpr long kHighestPowerOfBall = 300;  // Of a wide ball, a higher one holds 0 until very far out.

Ball ball_hull(const Ball& a, const Ball& b) {
  Ball both;
  acb_union(both, a, b, precision());
  return both;
}

Ball must_be_finite(Ball ball) {
  if (!ball.finite()) no_far_bound();
  return ball;
}

bool is_constant_scale(const FarScale& scale) { return scale.is_plain() && scale.plain == LogPowers{}; }

// Only the quality of the bounds depends on this.
bool seems_larger_scale(const FarScale& a, const FarScale& b) {
  if (a.is_plain() && b.is_plain()) return a.plain > b.plain;
  const FarRates rates = (a * raised(b, -1)).rates();
  return !rates.empty() && rates.rbegin()->second.positive();
}

// The sum of two scales is twice one between them.
FarTerm blended(const FarTerm& a, const FarTerm& b) {
  const FarScale ratio = b.scale * raised(a.scale, -1);
  if (ratio.plain[2] != 0) no_far_bound();
  FarRates between = ratio.rates();
  for (auto& entry : between) entry.second = ball_hull(0, entry.second);
  return {2 * ball_hull(a.coefficient, b.coefficient), a.scale * exponential_scale(between)};
}

}  // namespace

[[noreturn]] void no_far_bound() { fail(Fault::unable, "The terms far out could not be bounded."); }

Ball unit_ball(bool is_real) { return is_real ? Ball(0).widened(1) : complex_within(1); }

FarTerm FarArithmetic::collapsed(const FarValue& v) const {
  FarTerm total = v.empty() ? FarTerm() : v[0];
  for (size_t i = 1; i < v.size(); ++i) total = absorbing(total, v[i]);
  must_be_finite(total.coefficient);
  return total;
}

FarValue FarArithmetic::constant(const Ball& c) { return {{must_be_finite(c), {}}}; }

Ball FarArithmetic::range_of(const FarScale& scale) const {
  return is_constant_scale(scale) ? 1 : ball_hull(0, scale_bound(scale, start_));
}

Ball FarArithmetic::range_of(const FarValue& v) const {
  Ball total;
  for (const FarTerm& term : v) total = total + term.coefficient * range_of(term.scale);
  return total;
}

FarTerm FarArithmetic::absorbing(const FarTerm& a, const FarTerm& b) const {
  const Ball share = range_of(b.scale * raised(a.scale, -1));
  return share.finite() ? FarTerm{a.coefficient + b.coefficient * share, a.scale} : blended(a, b);
}

FarValue FarArithmetic::sum(FarValue total, const FarValue& more) const {
  for (const FarTerm& term : more) {
    spend_steps(kStepsOfFarTerm);
    const auto place = std::ranges::find_if(
        total, [&term](const FarTerm& other) { return !seems_larger_scale(other.scale, term.scale); });
    if (place != total.end() && !seems_larger_scale(term.scale, place->scale)) {
      *place = absorbing(*place, term);
    } else {
      total.insert(place, term);
    }
  }
  std::erase_if(total, [](const FarTerm& term) { return acb_is_zero(term.coefficient) != 0; });
  for (; total.size() > kMostFarTerms; total.pop_back())
    total[total.size() - 2] = absorbing(total[total.size() - 2], total.back());
  return total;
}

FarValue FarArithmetic::scaled(FarValue v, const Ball& c, const FarScale& scale) {
  for (FarTerm& term : v) term = {term.coefficient * must_be_finite(c), term.scale * scale};
  return v;
}

FarValue FarArithmetic::product(const FarValue& a, const FarValue& b) const {
  FarValue total;
  for (const FarTerm& term : b) total = sum(total, scaled(a, term.coefficient, term.scale));
  return total;
}

FarArithmetic::Factored FarArithmetic::with_lead_out(const FarValue& v) const {
  if (v.empty()) return {};
  const FarValue rest = scaled({v.begin() + 1, v.end()}, 1, raised(v[0].scale, -1));
  const Ball span = v[0].coefficient + ball_hull(0, range_of(rest));
  if (span.finite()) return {v[0], rest, span};
  const FarTerm all = collapsed(v);
  return {all, {}, all.coefficient};
}

// The same, with 1 as the scale.
FarArithmetic::Factored FarArithmetic::with_constant_out(FarValue v) const {
  Ball lead;
  for (const FarTerm& term : v) lead = is_constant_scale(term.scale) ? lead + term.coefficient : lead;
  std::erase_if(v, [](const FarTerm& term) { return is_constant_scale(term.scale); });
  return {{lead, {}}, v, lead + ball_hull(0, range_of(v))};
}

FarValue FarArithmetic::power(const FarValue& v, const Rational& exponent) const {
  const auto [lead, rest, span] = with_lead_out(v);
  if (::abs(exponent) > kHighestPowerOfBall && span.is_real() && span.positive() &&
      Ball::of(acb_pow_fmpz, span, Fmpz(Integer(::abs(exponent)))).may_be_zero()) {
    // What the rest adds to the lead is counted as a small power of x.
    const Ball share = Ball::of(acb_log, span / lead.coefficient) * range_of(FarScale{{0, -1, 0}});
    const Ball factor = Ball::of(acb_pow, lead.coefficient, Ball(exponent));
    if (factor.positive() && lead.scale.plain[0] != 0 && lead.scale.is_plain())
      return {{factor, raised(lead.scale, exponent) * exponential_scale({{{0, 1, 0}, share * Ball(exponent)}})}};
  }
  if (span.is_real() && span.may_be_zero() && exponent > 0 && exponent.get_den() == 1 && exponent.get_num() % 2 == 0)
    return {{ball_hull(0, Ball::of(acb_pow_fmpz, upper_size(span), Fmpz(exponent.get_num()))),
             raised(lead.scale, exponent)}};
  if (exponent == 2 || exponent == 3) return product(v, exponent == 2 ? v : product(v, v));
  const auto to_the = [](const Ball& c, const Rational& s) {
    return s.get_den() == 1 ? Ball::of(acb_pow_fmpz, c, Fmpz(s.get_num())) : Ball::of(acb_pow_analytic, c, Ball(s), 1);
  };
  const FarScale scale = raised(lead.scale, exponent);
  const FarValue change = scaled(rest, Ball(exponent) * to_the(span, exponent - 1), scale);
  const FarValue whole = {{must_be_finite(to_the(span, exponent)), scale}};
  const FarValue fine = sum({{to_the(lead.coefficient, exponent), scale}}, change);
  return collapsed(fine).coefficient.may_be_zero() ? whole : fine;
}

FarValue FarArithmetic::logarithm(const FarValue& v) const {
  const auto [lead, rest, span] = with_lead_out(v);
  must_be_finite(Ball::of(acb_log_analytic, span, 1));
  if (lead.scale.plain[2] != 0) no_far_bound();
  FarValue total = sum(constant(Ball::of(acb_log, lead.coefficient)), scaled(rest, 1 / span));
  for (const auto& [powers, rate] : lead.scale.rates()) total = sum(total, {{rate, {powers}}});
  return total;
}

FarValue FarArithmetic::exponential(const FarValue& v) const {
  FarTerm outer{1, {}};
  FarValue bounded;
  bool turns = false;
  for (const FarTerm& term : v) {
    if (!term.scale.is_plain() || term.scale.plain <= LogPowers{}) {
      bounded.push_back(term);
      continue;
    }
    outer.scale = outer.scale * exponential_scale({{term.scale.plain, term.coefficient.real_part()}});
    turns = turns || !term.coefficient.is_real();
  }
  if (turns) outer.coefficient = unit_ball(false);
  const auto [lead, rest, span] = with_constant_out(bounded);
  if (!span.finite()) return vanishing_exponential(collapsed(v));
  const FarValue fine = sum(constant(Ball::of(acb_exp, lead.coefficient)), scaled(rest, Ball::of(acb_exp, span)));
  return scaled(collapsed(fine).coefficient.may_be_zero() ? constant(Ball::of(acb_exp, span)) : fine, outer.coefficient,
                outer.scale);
}

// An exponent that falls faster than any power is below a multiple of -x^2.
FarValue FarArithmetic::vanishing_exponential(const FarTerm& exponent) const {
  const Ball least = 1 / scale_bound(power_of_x(2) * raised(exponent.scale, -1), start_);
  if (!exponent.coefficient.negative()) no_far_bound();
  const Ball rate = must_be_finite(exponent.coefficient.real_part() * least);
  return {{unit_ball(exponent.coefficient.is_real()), exponential_scale({{{2, 0, 0}, rate}})}};
}

bool FarArithmetic::require_large(const FarValue& v) const {
  const FarTerm all = collapsed(v);
  if (!(all.coefficient / scale_bound(raised(all.scale, -1), start_) - 3).positive()) no_far_bound();
  return all.coefficient.is_real();
}

}  // namespace reckon
