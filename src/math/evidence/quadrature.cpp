#include "math/evidence/quadrature.h"

#include <cmath>

#include "math/term/effort.h"

namespace reckon {
namespace {

// x(t) and its slope: tanh-sinh on a finite range, exp-sinh towards inf. Near an end, the precision grows so that
// the distance from that end keeps its digits.
class Quadrature {
 public:
  Quadrature(const std::function<Ball(const Ball&)>& f, const Expr& low, const Expr& high, long bits)
      : f_(f), low_(low), high_(high), bits_(bits) {}

  Ball term(double t) const {
    const auto spare = static_cast<long>(2.3 * std::exp(std::abs(t)));
    Ball value;
    for (const long bits : {bits_ + 32 + spare, 3 * (bits_ + spare), 10 * (bits_ + spare)}) {
      const Precision working(bits);
      value = at(t);
      if (value.log_radius() < std::max(value.log_size(), log_scale) - static_cast<double>(bits_)) break;
    }
    return value;
  }
  double log_scale = -1e300;

 private:
  Ball at(double t) const {
    Ball sinh;
    Ball cosh;
    acb_sinh_cosh(sinh, cosh, Ball(t), precision());
    const Ball growth = Ball::of(acb_exp, 3 * sinh);
    if (high_ == infinity()) return f_(enclose(low_) + growth) * 3 * cosh * growth;
    const Ball low = enclose(low_);
    const Ball width = enclose(high_) - low;
    return f_(low + width * growth / (1 + growth)) * width * 3 * cosh * growth / ((1 + growth) * (1 + growth));
  }

  const std::function<Ball(const Ball&)>& f_;
  const Expr& low_;
  const Expr& high_;
  long bits_;
};

constexpr int kFirstLevel = 2;      // The step is 2^-level.
constexpr int kUsualLastLevel = 8;  // Each level doubles the digits, until a near singularity slows that.
constexpr long kDigitsForALevelMore = 100;
constexpr double kNearestReach = 2;     // Small terms before this may be a gap between two humps.
constexpr double kReachForEachBit = 5;  // Of exp(t). It serves an end such as x^-0.9, and slower ones are left alone.
constexpr double kLeastBitsOfAnEstimate = 30;  // Two levels may agree on fewer by chance.

// Gives nothing if the integral does not settle.
std::optional<Estimate> double_exponential(const std::function<Ball(const Ball&)>& f, const Expr& low, const Expr& high,
                                           long digits) {
  const long bits = bits_for(digits);
  const Precision working(bits + 32);
  Quadrature rule(f, low, high, bits);
  Ball sum;
  Ball previous = Ball::unknown();
  Ball estimate;
  std::array<double, 2> reach = {0, 0};  // How far each side has terms that matter.
  for (int level = kFirstLevel; level <= kUsualLastLevel + digits / kDigitsForALevelMore; ++level) {
    const double step = std::ldexp(1, -level);
    for (const int side : {0, 1}) {
      int negligible = 0;
      for (long k = level == kFirstLevel ? side : 1; negligible < 2; k += level == kFirstLevel ? 1 : 2) {
        const double t = static_cast<double>(k) * step;
        check_effort();
        const Ball term = rule.term(side == 0 ? t : -t);
        if (!term.finite() || std::exp(t) > kReachForEachBit * static_cast<double>(bits)) return std::nullopt;
        sum = sum + term;
        rule.log_scale = std::max(rule.log_scale, term.log_size());
        const bool matters = term.log_size() > rule.log_scale - static_cast<double>(bits);
        if (matters) reach.at(side) = std::max(reach.at(side), t);
        negligible = matters || t < std::max(reach.at(side), kNearestReach) ? 0 : negligible + 1;
      }
    }
    const Ball value = sum * Ball(step);
    estimate = value.widened(value - previous)
                   .widened(Ball::power_of_two(static_cast<long>(std::clamp(rule.log_scale, -1e15, 1e15)) - bits + 2));
    if (estimate.log_radius() < rule.log_scale - static_cast<double>(bits) + 8) return Estimate{estimate};
    previous = value;
  }
  return estimate.log_radius() < estimate.log_size() - kLeastBitsOfAnEstimate ? std::optional(Estimate{estimate})
                                                                              : std::nullopt;
}

}  // namespace

std::optional<Estimate> estimate_integral(const Expr& f, const Expr& x, const Expr& low, const Expr& high,
                                          long digits) {
  if (low == -infinity()) {
    const Expr middle = high == infinity() ? Expr(0) : high;
    const auto left = estimate_integral(substitute(f, x, -x), x, -middle, infinity(), digits);
    if (!left || high != infinity()) return left;
    const auto right = estimate_integral(f, x, middle, high, digits);
    const Precision working(2 * bits_for(digits));
    return right ? std::optional(*left + *right) : std::nullopt;
  }
  return double_exponential([&](const Ball& place) { return enclose(f, {{x, place}}); }, low, high, digits);
}

}  // namespace reckon
