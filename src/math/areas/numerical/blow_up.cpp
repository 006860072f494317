#include "math/areas/numerical/blow_up.h"

#include <cmath>
#include "math/arith/enclose.h"

namespace reckon::ode {
namespace {

// A divisor in t alone changes sign within reach. A root of it, or a logarithm beside it, may leave a finite integral.
bool has_pole_near(const FirstOrderSystem& system, Real t, Real reach) {
  const Precision working(2L * std::numeric_limits<Real>::digits);
  const auto crosses_zero = [&](const Expr& term) {
    const Expr& e = term.is_call("abs") ? term[0] : term;
    const auto at = [&](Real place) { return enclose(e, {{system.t, to_ball(place)}}); };
    return symbols_of(e) == Exprs{system.t} && (at(t - reach) * at(t + reach)).negative();
  };
  const auto is_pole = [&](const Expr& e) {
    if (e.is(Kind::pow)) return (e[1] + 1).known(kNonpositive) && crosses_zero(e[0]);
    if (e.is_among("tan sec")) return crosses_zero(cos(e[0]));
    return (e.is_among("cot csc") && crosses_zero(sin(e[0]))) || (e.is_among("coth csch") && crosses_zero(e[0]));
  };
  const Expr slopes = list(system.slopes);
  return any_part(slopes, is_pole) &&
         !any_part(slopes, [&](const Expr& e) { return e.is_call("log") && crosses_zero(e[0]); });
}

// With t held, rough midpoint steps follow the states through most of the range of long double. The steps must keep
// shrinking geometrically, so that their sum is finite.
bool runs_away(Field& field, Real t, Vector y, size_t state, Real way) {
  constexpr Real kSteepest = 1e3000L;  // These leave room for the powers and products within a slope.
  constexpr Real kBriefest = 1e-1000L;
  constexpr Real kBendInStep = 0.1L;    // How far a slope may change over half a step, as a share of it.
  constexpr Real kErrorInStep = 0.01L;  // As a share of a state.
  constexpr Real kLonger = 1.1L;
  constexpr long kStepsToShrink = 1000;  // To a quarter, which is more than the steps waver.
  Vector slopes;
  Vector middle(y.size());
  Vector later;
  field.evaluate(t, y, Field::Switches::follow, slopes);
  Real h = std::copysign(kBendInStep * y[state] / slopes[state], way);
  Real earlier_step = HUGE_VALL;
  for (long step = 0; std::abs(slopes[state]) < kSteepest; ++step) {
    field.spend();
    if (!(h * slopes[state] * std::copysign(Real{1}, y[state]) > 0)) return false;
    if (step % kStepsToShrink == 0 && !(std::abs(h) < std::exchange(earlier_step, std::abs(h)) / 4)) return false;
    for (size_t i = 0; i < y.size(); ++i) middle[i] = y[i] + h * slopes[i] / 2;
    field.evaluate(t, middle, Field::Switches::follow, later);
    bool is_short = std::abs(later[state] - slopes[state]) <= kBendInStep * std::abs(slopes[state]);
    for (size_t i = 0; i < y.size(); ++i)
      is_short &= std::abs(h * (later[i] - slopes[i])) <= kErrorInStep * (std::abs(y[i]) + std::abs(h * later[i]));
    for (size_t i = 0; is_short && i < y.size(); ++i) y[i] += h * later[i];
    h = is_short ? h * kLonger : h / 2;
    if (is_short) field.evaluate(t, y, Field::Switches::follow, slopes);
    if (is_short && std::abs(h) < kBriefest) return true;
  }
  return is_finite(slopes);
}

}  // namespace

bool grows_without_bound(Field& field, Real t, const Vector& y, size_t state, Real way) {
  constexpr Real kReachOfStall = 1e-12L;  // As a share of the way and of t.
  return has_pole_near(field.system, t, kReachOfStall * (std::abs(t) + std::abs(way))) ||
         runs_away(field, t, y, state, way);
}

}  // namespace reckon::ode
