// In the strip |re(phi)| < pi/2 Legendre's integrals are Carlson's, and so holomorphic while 1 - m*sin(phi)^2 and
// 1 - n*sin(phi)^2 have positive real parts. Beyond it they repeat, with multiples of the complete integral added. If
// 1 - m and 1 - n have positive real parts too, no cut lies between phi and the real line along an edge of the strip,
// and so the strips join.
//
// For a whole order, Bessel's integral bounds besselj and its derivative by exp(|im(z)|).
#include "math/arith/region_bounds.h"

#include <cmath>

#include "math/term/function_parts.h"

namespace reckon {
namespace {

// Between these sizes of z Arb adds up a power series, which magnifies the width of z by about exp(|z|).
constexpr double kLeastCancellingSize = 4;
constexpr double kMostCancellingSize = 64;

// Arb is slow on a wide ball, so each argument moves to its middle by the mean value theorem.
Ball holomorphic_elliptic(const Expr& call, std::vector<Ball> a) {
  if (a.size() == 1 && !(1 - a[0]).positive())
    return touches(Cut::from_one, a[0]) ? Ball::unknown() : find_function(call)->ball(a, false);
  const bool is_second_kind = call.is_call("elliptic_e");
  const bool is_third_kind = call.is_call("elliptic_pi");
  const bool is_complete = a.size() == (is_third_kind ? 2 : 1);
  const Ball edge = Ball::of(acb_const_pi) / 2;
  const Ball n = is_third_kind ? a[0] : Ball(0);
  const Ball m = a.back();
  const Ball angle = is_complete ? edge : a[a.size() - 2];
  const bool is_in_strip = (edge - angle).positive() && (edge + angle).positive();
  if (!is_in_strip && !((1 - m).positive() && (1 - n).positive())) return Ball::unknown();
  const auto centre_of = [](const Ball& z) { return z.may_be_real() ? z.middle().real_part() : z.middle(); };
  const auto square_at = [](const Ball& z) { return Ball::of(acb_sqr, Ball::of(acb_sin, z)); };
  const auto integrand = [&](const Ball& square) {
    const Ball radicand = 1 - m * square;
    const Ball divisor = 1 - n * square;
    if (!radicand.positive() || !divisor.positive()) return Ball::unknown();
    const Ball root = Ball::of(acb_sqrt, radicand);
    return is_second_kind ? root : 1 / (root * divisor);
  };
  const Ball centre = is_complete ? edge : centre_of(angle);
  Ball change;
  if (!is_complete) {
    change = integrand(square_at(angle)) * (angle - centre);
    if (!change.finite()) return change;
    a[a.size() - 2] = centre;
  }
  if (centre.is_real()) {
    const Ball square = Ball::between(0, is_in_strip ? square_at(centre) : Ball(1));
    const Ball share = centre * square * integrand(square);
    a.back() = centre_of(m);
    change = change + share * (m - a.back()) / ((is_second_kind ? -2 : 2) * (1 - m * square));
    if (is_third_kind) {
      a[0] = centre_of(n);
      change = change + share * (n - a[0]) / (1 - n * square);
    }
  }
  return change.finite() ? find_function(call)->ball(a, false) + change : change;
}

std::optional<Ball> swinging_bessel(const Expr& call, const Ball& order, const Ball& z) {
  const double size = std::abs(z.to_double());
  if (acb_is_int(order) == 0 || size < std::max(kLeastCancellingSize, std::abs(order.to_double())) ||
      size > kMostCancellingSize || z.log_radius() < -static_cast<double>(precision()) / 2)
    return std::nullopt;
  const Ball most = Ball::of(acb_exp, z.imaginary_part()) + Ball::of(acb_exp, -z.imaginary_part());
  const Ball real = Ball(0).widened(z.is_real() ? Ball(1) : most);
  const Ball any = z.is_real() ? real : real + real * Ball::imaginary_unit();
  if (z.log_radius() > 0) return any;
  const Precision raised(precision() + std::lround(size / std::log(2.0)));
  return find_function(call)->ball({order, z.middle()}, false) + any * (z - z.middle());
}

}  // namespace

std::optional<Ball> enclose_over_region(const Expr& call, const std::vector<Ball>& arguments, bool analytic) {
  if (analytic && call.is_among("elliptic_e elliptic_f elliptic_pi")) return holomorphic_elliptic(call, arguments);
  return call.is_call("besselj") ? swinging_bessel(call, arguments[0], arguments[1]) : std::nullopt;
}

}  // namespace reckon
