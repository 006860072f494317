// Distances from the point are in bits, and sizes and errors are base-2 logarithms.
#include "math/areas/limits/path.h"

#include <cmath>
#include <span>

#include "math/arith/enclose.h"

namespace reckon {
namespace {

constexpr std::array<long, 5> kFar = {48, 100, 200, 512, 1536};
constexpr std::array<long, 9> kNear = {1, 2, 3, 4, 5, 6, 8, 12, 20};  // Towers of exponentials get no further.

using Values = std::vector<Ball>;

Check out_of_reach() { return unchecked("values on the way do not come close enough to test it"); }

Expr near_point(const Approach& approach, long bits) {
  const Expr odd = rational(1403, 1024);  // Exact as a ball, and special to no formula.
  const Expr scale = pow(2, bits);
  if (!is_infinite(approach.point)) return approach.point + approach.side * odd / scale;
  // The small parts differ from one distance to the next, so that not all the places have one remainder.
  const Expr far = approach.x.known(kInteger) ? scale + bits % 5 + bits / 4 : scale * odd + rational(bits % 7 + 1, 16);
  return -approach.side * far;
}

// Not finite if it could not be evaluated.
Ball value_near(const Expr& f, const Approach& approach, long bits) {
  constexpr double kWantedBits = 110;  // Past the 90 that are compared.
  constexpr long kLeastBits = 30;
  constexpr long kSpareBits = 128;
  constexpr long kMostCancelled = 40;  // Powers of the distance that may cancel.
  constexpr long kMostSpareBits = 6000;
  const Expr place = near_point(approach, bits);
  Ball value;
  for (long working = 2 * bits + kSpareBits; working < kMostCancelled * bits + kMostSpareBits; working *= 3) {
    const Precision raised(working);
    value = enclose(f, {{approach.x, enclose(place)}});
    if (value.finite() && value.log_radius() < std::max(value.log_size(), 0.0) - kWantedBits) return value;
  }
  return value.accuracy() > kLeastBits ? value : Ball::unknown();
}

Values values_until(const Expr& f, const Approach& approach, const std::function<bool(const Values&)>& is_enough) {
  const auto along = [&](std::span<const long> steps) {
    Values found;
    for (const long bits : steps) {
      Ball value = value_near(f, approach, bits);
      if (!value.finite()) break;
      found.push_back(std::move(value));
      if (is_enough(found)) break;
    }
    return found;
  };
  const Values found = along(kFar);
  return found.size() >= 2 ? found : along(kNear);
}

Check settles_at(const Expr& f, const Approach& approach, const Ball& wanted) {
  constexpr double kArrived = -90;    // Over 25 digits.
  constexpr double kShrinking = 0.3;  // A value that merely is tiny has not arrived at 0.
  constexpr double kClosing = 0.12;   // As slowly as 1/log(log(x)) does.
  constexpr double kOnCourse = 3.5;   // A last step so much smaller than the gap that is left heads somewhere else.
  const double scale = wanted.may_be_zero() ? 0 : wanted.log_size();
  const auto error = [&](const Ball& value) { return (value.middle() - wanted.middle()).log_size() - scale; };
  const double goal = std::max(kArrived, wanted.log_radius() - scale + 2);
  const auto arrived = [&](const Values& v) {
    return v.size() >= 2 && error(v.back()) < goal &&
           (!wanted.may_be_zero() || v.back().may_be_zero() || error(v.back()) < error(v[v.size() - 2]) - kShrinking);
  };
  const Values v = values_until(f, approach, arrived);
  if (arrived(v)) return tested("values on the way to it agree to 25 digits");
  const size_t n = v.size();
  if (n < 3) return out_of_reach();
  const bool closing = error(v[n - 1]) < error(v[n - 2]) - kClosing && error(v[n - 2]) < error(v[n - 3]) - kClosing;
  const long digits = std::lround(-error(v.back()) * std::log10(2));
  if (!closing || digits < 1 || (v[n - 1] - v[n - 2]).log_size() - scale <= error(v[n - 1]) - kOnCourse)
    return out_of_reach();
  return tested(fmt::format("values on the way to it close in, to {} digits", digits));
}

Check grows_towards(const Expr& f, const Approach& approach, int sign) {
  constexpr double kSlowing = 0.7;  // Steps that shrink by more than this may add up to something finite.
  constexpr double kSmallPart = 4;  // An imaginary part as of a logarithm does not count.
  const auto growing = [&](const Values& v) {
    const size_t n = v.size();
    if (n < 3 || !(sign * v[n - 1]).positive()) return false;
    const Ball last = sign * (v[n - 1] - v[n - 2]);
    const Ball before = sign * (v[n - 2] - v[n - 3]);
    return last.positive() && before.positive() && last.log_size() > before.log_size() - kSlowing &&
           v[n - 1].imaginary_part().log_size() < std::max(v[n - 1].real_part().log_size(), kSmallPart);
  };
  return growing(values_until(f, approach, growing)) ? tested("values on the way to it keep growing") : out_of_reach();
}

}  // namespace

Check values_lead_to(const Expr& f, const Approach& approach, const Expr& limit) {
  constexpr long kValueBits = 256;
  const Precision working(kValueBits);
  if (is_infinite(limit)) return grows_towards(f, approach, limit == infinity() ? 1 : -1);
  const Ball wanted = enclose(limit);
  return wanted.finite() ? settles_at(f, approach, wanted) : out_of_reach();
}

}  // namespace reckon
