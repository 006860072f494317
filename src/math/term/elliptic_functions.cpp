// In the strip |re(amplitude)| <= pi/2 each integral is a sum of Carlson's (DLMF 19.25.i), whose arguments count as
// just above the axis where they are negative. Each further pi of the amplitude adds twice the complete integral.
#include "math/term/elliptic_functions.h"

#include <acb_elliptic.h>

#include <array>

#include "math/term/algebra.h"

namespace reckon {
namespace {

constexpr long kBitsToTellBranch = 24;  // Arb's integration is slow at many more.

// Carlson's iteration gives R_J if the arguments share a closed half-plane, since each step then takes an arctangent
// within the unit disc. Elsewhere it may be off by a whole multiple of the residue at -p.
Ball carlson_rj(const Ball& x, const Ball& y, const Ball& p) {
  const Ball z(1);
  Ball iterated = Ball::of(acb_elliptic_rj_carlson, x, y, z, p, 0);
  const std::array<const Ball*, 3> all = {&x, &y, &p};
  const auto is_above = [](const Ball* a) { return arb_is_nonnegative(a->im()) != 0; };
  const auto is_right = [](const Ball* a) { return arb_is_nonnegative(a->re()) != 0; };
  if (std::ranges::all_of(all, is_above) || std::ranges::all_of(all, is_right)) return iterated;
  const Ball jump = 3 * Ball::of(acb_const_pi) / Ball::of(acb_sqrt, (p - x) * (p - y) * (p - z));
  Ball rough;
  acb_elliptic_rj(rough, x, y, z, p, 0, kBitsToTellBranch);
  Fmpz turns;
  if (arb_get_unique_fmpz(turns, ((rough - iterated) / jump).re()) == 0)
    return Ball::of(acb_elliptic_rj, x, y, z, p, 0);
  return iterated + Ball::of(acb_mul_fmpz, jump, turns);
}

struct Legendre {
  Head kind;
  Ball n;  // Of the third kind.
  Ball m;

  Ball in_strip(const Ball& sine, const Ball& cosine_square) const {
    const Ball square = Ball::of(acb_sqr, sine);
    const Ball radicand = 1 - m * square;
    Ball first = sine * Ball::of(acb_elliptic_rf, cosine_square, radicand, Ball(1), 0);
    if (kind == Head("elliptic_f")) return first;
    const Ball cube = sine * square / 3;
    if (kind == Head("elliptic_pi")) return first + n * cube * carlson_rj(cosine_square, radicand, 1 - n * square);
    return first - m * cube * Ball::of(acb_elliptic_rj, cosine_square, radicand, Ball(1), Ball(1), 0);
  }
};

Ball ball_third_kind(Balls a, bool /*analytic*/) {
  const Legendre integral{"elliptic_pi", a[0], a.back()};
  if (a.size() == 2) return integral.in_strip(1, 0);
  const Ball half_turn = Ball::of(acb_const_pi);
  Fmpz count;
  const Ball nearest = Ball::of(acb_real_floor, (a[1] / half_turn).real_part() + Ball(0.5), 0);
  if (arb_get_unique_fmpz(count, nearest.re()) == 0) return Ball::of(acb_elliptic_pi_inc, a[0], a[1], a[2], 0);
  const Ball angle = a[1] - Ball::of(acb_mul_fmpz, half_turn, count);
  const Ball rest = integral.in_strip(Ball::of(acb_sin, angle), Ball::of(acb_sqr, Ball::of(acb_cos, angle)));
  return fmpz_is_zero(count) != 0 ? rest : rest + 2 * Ball::of(acb_mul_fmpz, integral.in_strip(1, 0), count);
}

}  // namespace

std::optional<Expr> sine_of_amplitude(const Expr& call) {
  if (!call.is_among("elliptic_e elliptic_f elliptic_pi") || call.size() < (call.is_call("elliptic_pi") ? 3 : 2))
    return std::nullopt;
  const auto [sign, angle] = split_coefficient(call[call.size() - 2]);
  return angle.is_call("asin") && ::abs(sign) == 1 ? std::optional(sign * angle[0]) : std::nullopt;
}

Ball elliptic_from_sine(const Expr& call, Balls args, const Ball& sine) {
  Ball value = Legendre{call.head(), args[0], args.back()}.in_strip(sine, 1 - Ball::of(acb_sqr, sine));
  return value.finite() ? std::move(value) : find_function(call)->ball(args, false);
}

std::vector<Function> elliptic_functions() {
  return {
      {.name = "elliptic_k",
       .values = "0: pi/2; 1: pole",
       .derivatives = "(elliptic_e(u) - (1 - u)*elliptic_k(u))/(2*u*(1 - u))",
       .critical = "[u - 1]",
       .ball = unary<acb_elliptic_k>,
       .cut = Cut::from_one},
      {.name = "elliptic_e",
       .most = 2,
       .values = "0: pi/2; 1: 1",
       .exact = special_value,
       .derivatives = "(elliptic_e(u) - elliptic_k(u))/(2*u)",
       .derivatives_of_two = "sqrt(1 - v*sin(u)^2); (elliptic_e(u, v) - elliptic_f(u, v))/(2*v)",
       .ball =
           [](Balls a, bool) {
             return a.size() == 1 ? Ball::of(acb_elliptic_e, a[0]) : Ball::of(acb_elliptic_e_inc, a[0], a[1], 0);
           },
       .cut = Cut::everywhere},
      {.name = "elliptic_f",
       .least = 2,
       .most = 2,
       .exact = special_value,
       .derivatives =
           "1/sqrt(1 - v*sin(u)^2); "
           "(elliptic_e(u, v)/v - (1 - v)*elliptic_f(u, v)/v - sin(u)*cos(u)/sqrt(1 - v*sin(u)^2))/(2*(1 - v))",
       .ball = [](Balls a, bool) { return Ball::of(acb_elliptic_f, a[0], a[1], 0); },
       .cut = Cut::everywhere},
      {.name = "elliptic_pi",
       .least = 2,
       .most = 3,
       .derivatives =
           "(elliptic_e(v, w) + (w - u)*elliptic_f(v, w)/u + (u^2 - w)*elliptic_pi(u, v, w)/u - "
           "u*sin(v)*cos(v)*sqrt(1 - w*sin(v)^2)/(1 - u*sin(v)^2))/(2*(w - u)*(u - 1)); "
           "1/((1 - u*sin(v)^2)*sqrt(1 - w*sin(v)^2)); "
           "(elliptic_pi(u, v, w) + (elliptic_e(v, w) - w*sin(v)*cos(v)/sqrt(1 - w*sin(v)^2))/(w - 1))/(2*(u - w))",
       .derivatives_of_two =
           "(elliptic_e(v) + (v - u)*elliptic_k(v)/u + (u^2 - v)*elliptic_pi(u, v)/u)/(2*(v - u)*(u - 1)); "
           "(elliptic_pi(u, v) + elliptic_e(v)/(v - 1))/(2*(u - v))",
       .ball = ball_third_kind,
       .cut = Cut::everywhere},
  };
}

}  // namespace reckon
