#include "math/evidence/quadrature.h"

#include <cmath>

#include "math/arith/integration.h"
#include "math/arith/polynomial.h"
#include "math/arith/real_roots.h"
#include "math/evidence/acceleration.h"
#include "math/term/derivative.h"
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

constexpr int kFirstLevel = 2;       // The step is 2^-level.
constexpr int kUsualLastLevel = 10;  // Each level doubles the digits, until a near singularity slows that.
constexpr long kDigitsForALevelMore = 100;
constexpr double kNearestReach = 2;     // Small terms before this may be a gap between two humps.
constexpr double kFarthestReach = 8.5;  // It is within 10^-3000 of the end. Terms that matter there mean divergence.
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
        if (!term.finite() || t > kFarthestReach) return std::nullopt;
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
    if (estimate.log_radius() < rule.log_scale - static_cast<double>(bits) + 8) return Estimate::guessed(estimate);
    previous = value;
  }
  return estimate.log_radius() < estimate.log_size() - kLeastBitsOfAnEstimate
             ? std::optional(Estimate::guessed(estimate))
             : std::nullopt;
}

// The phase of the slowest oscillation, if the function keeps oscillating towards infinity.
std::optional<Expr> phase_of(const Expr& f, const Expr& x) {
  std::optional<Expr> phase;
  for (const Expr& wave : parts_where(f, [&x](const Expr& e) {
         const bool spiral = e.is_exp() && contains(e[1], imaginary_unit());
         return contains(e, x) && (spiral || (e.is_among("sin cos besselj bessely Si Ci")));
       })) {
    Expr own = wave.is_exp() ? call("im", {wave[1]}) : wave.args().back();
    const double far = enclose(own, {{x, Ball(1e30)}}).to_double();
    if (!(std::abs(far) > 1e5)) continue;
    own = far < 0 ? -own : own;
    const Expr ratio = phase ? cancel(derivative(own, x) / derivative(*phase, x)) : Expr(1);
    phase = phase.value_or(own) / (ratio.is_number() ? Expr(ratio.value().get_den()) : Expr(1));
  }
  return phase;
}

std::optional<Estimate> oscillating(const Expr& f, const Expr& x, const Expr& low, const Expr& phase, long digits) {
  const long bits = bits_for(2 * digits + 10);
  const Precision working(bits + 60);
  const Ball start = enclose(low);
  const Ball half_turn = enclose(pi());
  const Integer first = floor_of((enclose(phase, {{x, start + 1}}) / half_turn).to_rational()) + 2;
  std::map<Integer, Ball> edges;
  const auto edge = [&](const Integer& k) -> const Ball& {
    if (!edges.contains(k)) {
      const Expr gap = phase - Expr(Integer(first + k)) * pi();
      Ball guess = start + 1;
      for (int round = 0; round < 200 && enclose(gap, {{x, guess}}).negative(); ++round)
        guess = start + 2 * (guess - start);
      edges[k] = newton_root(gap, x, guess).value_or(Ball::unknown()).middle();
    }
    return edges[k];
  };
  const Terms term = [&](const Integer& k) {
    if (!edge(k).finite() || !edge(k + 1).finite()) return Ball::unknown();
    return enclose_integral(f, x, edge(k), edge(k + 1), k > 1000 ? 64 : bits, -40);
  };
  if (judge_tail(term, 30) != Tail::converges) return std::nullopt;
  const auto head = integrate_numerically(f, x, low, edge(0).to_rational(), digits);
  const auto tail = head ? extrapolated_sum(term, 0, digits) : std::nullopt;
  return tail ? std::optional(*head + *tail) : std::nullopt;
}

std::optional<Estimate> to_infinity(const Expr& f, const Expr& x, const Expr& low, long digits) {
  const auto at = [&](const Ball& place) { return enclose(f, {{x, place}}); };
  const std::optional<Expr> phase = phase_of(f, x);
  const bool damped = at(enclose(low) + Ball(3000.1)).log_size() < -300;
  std::optional<Estimate> value;
  if (!phase || damped) value = double_exponential(at, low, infinity(), digits);
  if (phase && !(value && value->likely_range().accuracy() > digits * 2))
    value = oscillating(f, x, low, *phase, digits);
  return value;
}

}  // namespace

std::optional<Estimate> integrate_numerically(const Expr& f, const Expr& x, const Expr& low, const Expr& high,
                                              long digits) {
  const long bits = bits_for(digits);
  const Precision working(bits + 30);
  if (low == -infinity()) {
    const Expr middle = high == infinity() ? Expr(0) : high;
    const auto left = to_infinity(substitute(f, x, -x), x, -middle, digits);
    if (!left || high != infinity()) return left;
    const auto right = to_infinity(f, x, middle, digits);
    return right ? std::optional(*left + *right) : std::nullopt;
  }
  if (high == infinity()) return to_infinity(f, x, low, digits);
  const auto at = [&](const Ball& place) { return enclose(f, {{x, place}}); };
  const Ball a = enclose(low);
  const Ball b = enclose(high);
  const Ball hair = (b - a) * Ball::power_of_two(-60);
  const bool smooth_ends =
      enclose(f, {{x, a.widened(hair)}}, true).finite() && enclose(f, {{x, b.widened(hair)}}, true).finite();
  const double log_scale =
      std::max(at(a + (b - a) * Ball(0.3817)).log_size(), at(a + (b - a) * Ball(0.7131)).log_size()) +
      (b - a).log_size();
  const Ball value = smooth_ends ? enclose_integral(f, x, a, b, bits, std::min(log_scale, 0.0)) : Ball::unknown();
  return value.finite() ? Estimate::enclosed_by(value) : double_exponential(at, low, high, digits);
}

}  // namespace reckon
