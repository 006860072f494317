// Sizes and errors here are base-2 logarithms.
#include "math/areas/limits/path.h"

#include <cmath>
#include <span>

#include "math/evidence/recognize.h"

namespace reckon {
namespace {

constexpr std::array<long, 6> kFar = {kCloseBits, kCloserBits, kClosestBits, 512, 1536, 4096};
constexpr std::array<long, 9> kNear = {1, 2, 3, 4, 5, 6, 8, 12, 20};  // Towers of exponentials get no further.

Check out_of_reach() { return unchecked("the function could not be evaluated close enough to the point"); }

}  // namespace

Expr near_point(const Approach& approach, long bits) {
  const Expr odd = rational(1403, 1024);  // Exact as a ball, and special to no formula.
  const Expr scale = pow(2, bits);
  if (!is_infinite(approach.point)) return approach.point + approach.side * odd / scale;
  // The small parts differ from one distance to the next, so that not all the places have one remainder.
  const Expr far = approach.x.known(kInteger) ? scale + bits % 5 + bits / 4 : scale * odd + rational(bits % 7 + 1, 16);
  return -approach.side * far;
}

Ball Path::at(long bits) const {
  constexpr double kWantedBits = 110;  // Past the 90 that are compared.
  constexpr long kLeastBits = 30;
  constexpr long kSpareBits = 128;
  constexpr long kMostCancelled = 40;  // Powers of the distance that may cancel.
  constexpr long kMostSpareBits = 6000;
  const Expr place = near_point(approach_, bits);
  Ball value;
  for (long working = 2 * bits + kSpareBits; working < kMostCancelled * bits + kMostSpareBits; working *= 3) {
    const Precision raised(working);
    const Point point = to_point(parameters_);
    value = enclose(f_, with(point, approach_.x, enclose(place, point)));
    if (value.finite() && value.log_radius() < std::max(value.log_size(), 0.0) - kWantedBits) return value;
  }
  return value.accuracy() > kLeastBits ? value : Ball::unknown();
}

std::vector<Ball> Path::values(const Enough& enough) const {
  const auto along = [&](std::span<const long> steps) {
    std::vector<Ball> found;
    for (const long bits : steps) {
      Ball value = at(bits);
      if (!value.finite()) break;
      found.push_back(std::move(value));
      if (enough(found)) break;
    }
    return found;
  };
  const std::vector<Ball> found = along(kFar);
  return found.size() >= 2 ? found : along(kNear);
}

Check Path::settles_at(const Ball& wanted) const {
  constexpr double kArrived = -90;    // Over 25 digits.
  constexpr double kShrinking = 0.3;  // A value that merely is tiny has not arrived at 0.
  constexpr double kClosing = 0.12;   // As slowly as 1/log(log(x)) does.
  constexpr double kOnCourse = 3.5;   // A last step so much smaller than the gap that is left heads somewhere else.
  const double scale = wanted.may_be_zero() ? 0 : wanted.log_size();
  const auto error = [&](const Ball& value) { return (value.middle() - wanted.middle()).log_size() - scale; };
  const double goal = std::max(kArrived, wanted.log_radius() - scale + 2);
  const auto arrived = [&](const std::vector<Ball>& v) {
    return v.size() >= 2 && error(v.back()) < goal &&
           (!wanted.may_be_zero() || v.back().may_be_zero() || error(v.back()) < error(v[v.size() - 2]) - kShrinking);
  };
  const std::vector<Ball> v = values(arrived);
  if (arrived(v)) return tested("values on the way to it agree to 25 digits");
  const size_t n = v.size();
  if (n < 3) return out_of_reach();
  const bool closing = error(v[n - 1]) < error(v[n - 2]) - kClosing && error(v[n - 2]) < error(v[n - 3]) - kClosing;
  if (closing && (v[n - 1] - v[n - 2]).log_size() - scale > error(v[n - 1]) - kOnCourse) {
    return tested(fmt::format("values on the way to it close in, to {} digits",
                              std::max(0L, std::lround(-error(v.back()) * std::log10(2)))));
  }
  return at(kCloserBits).finite() ? refuted() : out_of_reach();
}

Check Path::grows_towards(int sign) const {
  constexpr double kSlowing = 0.7;  // Steps that shrink by more than this may add up to something finite.
  constexpr double kSmallPart = 4;  // An imaginary part as of a logarithm does not count.
  constexpr double kHuge = 200;     // Then the further places, which cost the most, are spared.
  const auto growing = [&](const std::vector<Ball>& v) {
    const size_t n = v.size();
    if (n < 3 || !(sign * v[n - 1]).positive()) return false;
    const Ball last = sign * (v[n - 1] - v[n - 2]);
    const Ball before = sign * (v[n - 2] - v[n - 3]);
    return last.positive() && before.positive() && last.log_size() > before.log_size() - kSlowing &&
           v[n - 1].imaginary_part().log_size() < std::max(v[n - 1].real_part().log_size(), kSmallPart);
  };
  const std::vector<Ball> found =
      values([&](const std::vector<Ball>& v) { return v.size() >= 4 && growing(v) && v.back().log_size() > kHuge; });
  if (growing(found)) return tested("values on the way to it grow without bound");
  return found.size() < 3 || !at(kCloserBits).finite() ? out_of_reach() : refuted();
}

Check Path::leads_to(const Expr& value) const {
  if (is_infinite(value)) return grows_towards(value == infinity() ? 1 : -1);
  const Precision working(kValueBits);
  const Ball wanted = enclose(value, to_point(parameters_));
  return wanted.finite() ? settles_at(wanted) : unchecked("the answer could not be evaluated");
}

int Path::unbounded_sign() const {
  constexpr double kSettled = -8;  // A change so small between two far places is taken for a finite limit.
  constexpr double kPlainlyLarge = 60;
  const Ball far = at(kClosestBits);
  const int sign = far.positive() ? 1 : far.negative() ? -1 : 0;
  if (!far.is_real() || sign == 0 || (far - at(kCloserBits)).log_size() <= kSettled) return 0;
  return far.log_size() > kPlainlyLarge || grows_towards(sign).passed() ? sign : 0;
}

bool Path::keeps_turning() const {
  constexpr long kPlaces = 12;
  constexpr int kFewestTurns = 3;
  constexpr double kLeastSwing = -12;  // What has a limit is far steadier than that, so close to the point.
  std::vector<Ball> v;
  for (long bits = kClosestBits; bits < kClosestBits + kPlaces; ++bits) v.push_back(at(bits));
  int turns = 0;
  for (size_t i = 2; i < v.size(); ++i) {
    const Ball step = v[i] - v[i - 1];
    if (!step.finite()) return false;
    if (step.log_size() > kLeastSwing && (step * (v[i - 1] - v[i - 2])).negative()) ++turns;
  }
  return turns >= kFewestTurns;
}

std::optional<Expr> Path::guessed_limit() const {
  constexpr double kAsGoodAsZero = -40;
  constexpr long kMatchedBits = 75;  // Fewer than the check compares.
  for (const int sign : {1, -1}) {
    if (grows_towards(sign).passed()) return sign * infinity();
  }
  const Precision working(kValueBits);
  const Ball value = at(kClosestBits);
  if (value.log_size() < kAsGoodAsZero) return 0;
  return recognize(value.widened(4 * (value - at(kCloserBits))).widened(value * Ball::power_of_two(-kMatchedBits)));
}

}  // namespace reckon
