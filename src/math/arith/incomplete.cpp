#include "math/arith/incomplete.h"

#include <arb_hypgeom.h>

#include <cmath>

#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr long kLeastLargeOrder = 200;        // Arb's gamma functions lose up to as many bits as the order.
constexpr double kLogOfLargestOrder = 34;     // Their series takes several times the root of it in terms.
constexpr long kLargestBetaOrder = 1000;      // That series may take as many terms, and lose as many bits.
constexpr long kMostBitsOfBetaSeries = 4000;  // Beyond it, Arb's binary splitting is quicker.
constexpr long kSeriesGuardBits = 16;

bool is_positive_real(const Ball& x) { return x.is_real() && x.finite() && x.positive(); }

// The sum of the products of the ratios x*(top + slope*n)/(bottom + n), from the empty one on. The ratios are positive,
// and move steadily towards x*slope, which is below 1. So the greater of that and the latest bounds all that follow.
Ball positive_series(const Ball& x, Ball top, long slope, Ball bottom) {
  const long bits = precision();
  const auto size = [](const Ball& real) { return arf_abs_bound_lt_2exp_si(arb_midref(real.re())); };
  Ball sum = 1;
  Ball term = 1;
  for (Ball ratio;;) {
    count_steps(1);
    arb_mul(acb_real_ptr(ratio), x.re(), top.re(), bits);
    arb_div(acb_real_ptr(ratio), ratio.re(), bottom.re(), bits);
    arb_mul(acb_real_ptr(term), term.re(), ratio.re(), bits);
    if (!term.finite()) return term;
    if (size(term) < size(sum) - bits) {
      const Ball room = 1 - Ball::between(ratio, x * Ball(slope));
      return room.positive() ? sum.widened(term / room) : Ball::unknown();
    }
    arb_add(acb_real_ptr(sum), sum.re(), term.re(), bits);
    arb_add_si(acb_real_ptr(top), top.re(), slope, bits);
    arb_add_ui(acb_real_ptr(bottom), bottom.re(), 1, bits);
  }
}

Ball beta_prefactor(const Ball& a, const Ball& b, const Ball& x) {
  return Ball::of(acb_pow, x, a) * Ball::of(acb_pow, 1 - x, b) * Ball::of(acb_gamma, a + b) /
         (Ball::of(acb_gamma, a) * Ball::of(acb_gamma, b));
}

}  // namespace

std::optional<Ball> real_incomplete_gamma(bool is_upper, const Ball& s, const Ball& z) {
  if (!is_positive_real(z) || !is_positive_real(s - kLeastLargeOrder)) return std::nullopt;
  if (!is_upper && (s - z).positive() && s.log_size() < kLogOfLargestOrder)
    return positive_series(z, 1, 0, s + 1) * Ball::of(acb_exp, s * Ball::of(acb_log, z) - z) / s;
  Ball upper;
  arb_hypgeom_gamma_upper(acb_real_ptr(upper), s.re(), z.re(), 0, precision());
  return is_upper ? upper : Ball::of(acb_gamma, s) - upper;
}

// The series is in the smaller of x and 1 - x. The latter gives the complement, which needs the bits that will cancel.
std::optional<Ball> real_regularized_beta(const Ball& a, const Ball& b, const Ball& x) {
  if (!is_positive_real(a) || !is_positive_real(b) || !is_positive_real(x) || !is_positive_real(1 - x) ||
      !(a + b - kLargestBetaOrder).negative() || precision() > kMostBitsOfBetaSeries)
    return std::nullopt;
  const Precision guarded(precision() + kSeriesGuardBits);
  const Ball prefactor = beta_prefactor(a, b, x);
  if (x.to_double() <= 0.5) return prefactor * positive_series(x, a + b, 1, a + 1) / a;
  const bool is_small = (x * (a + b) - a).negative() && prefactor.log_size() < -kSeriesGuardBits;
  const Precision raised(precision() + (is_small ? std::lround(-prefactor.log_size()) : 0));
  return 1 - (is_small ? beta_prefactor(a, b, x) : prefactor) * positive_series(1 - x, a + b, 1, b + 1) / b;
}

}  // namespace reckon
