#include "math/areas/antiderivatives/slope.h"

#include "math/evidence/sampling.h"

namespace reckon {

// A difference quotient shares nothing with symbolic differentiation, and sees each branch cut as a user's tools would.
Slope slope_at(const Expr& f, const Expr& x, const Expr& candidate, const Substitution& parameters, const Expr& place) {
  Slope verdict = Slope::wrong;
  for (const long bits : {192, 640, 2000}) {
    const Precision working(bits);
    const Ball step = Ball::power_of_two(-bits * 5 / 16);
    const Ball centre = enclose(place);
    Point point = with(to_point(parameters), x, centre);
    const Ball wanted = enclose(f, point);
    point.back().second = centre + step;
    const Ball ahead = enclose(candidate, point);
    point.back().second = centre - step;
    const Ball slope = (ahead - enclose(candidate, point)) / (2 * step);
    const double noise = wanted.may_be_zero() ? -100 : wanted.log_size() - 3.4 * kSlopeDigits;
    if (!slope.finite() && bits > 192) break;
    if (slope.log_radius() > noise || wanted.log_radius() > noise) continue;
    if (is_close(slope, wanted, kSlopeDigits, noise)) return Slope::right;
    verdict = std::abs(slope.log_size() - wanted.log_size()) < 1e-7 ? Slope::off_by_a_unit : Slope::wrong;
    // A small miss may be the quotient's own error, where the function is steep.
    if (!is_close(slope, wanted, 3) && wanted.log_size() < 200) break;
  }
  return verdict;
}

Expr without_bars(const Expr& e) {
  return rewrite_up(
      e, [](const Expr& part) { return part.is_call("log") && part[0].is_call("abs") ? log(part[0][0]) : part; });
}

}  // namespace reckon
