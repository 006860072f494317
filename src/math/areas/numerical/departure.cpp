#include "math/areas/numerical/departure.h"

#include <cmath>
#include "math/arith/enclose.h"

namespace reckon::ode {
namespace {

constexpr Real kProbe = 1e-7L;  // The share of the range over which to look ahead.

[[noreturn]] void refuse_as_ambiguous(const FirstOrderSystem& system) {
  fail(Fault::unable,
       "The equations are not smooth at the initial values, so several solutions may start there. Start from values "
       "just beside them, or try dsolve.{}",
       system.size() == 1 ? " A constant may be one of those solutions." : "");
}

bool is_lipschitz_at(Field& field, Real t, const Vector& y) {
  Vector slopes;
  Vector jacobian;
  Vector drift;
  field.evaluate(t, y, Field::Switches::follow, slopes);
  return field.differentiate(jacobian, drift) && is_finite(slopes);
}

// As for y' = sqrt(y) at 0. It does no harm if the solution leaves that place at speed, as with y' = 1 - sqrt(y).
void require_lipschitz(Field& field, const Departure& start, const Vector& slopes, Real way) {
  if (is_lipschitz_at(field, start.t, start.y)) return;
  Vector moved = start.y;
  for (size_t i = 0; i < moved.size(); ++i) moved[i] += kProbe * way * slopes[i];
  Vector there;
  field.evaluate(start.t + kProbe * way, moved, Field::Switches::follow, there);
  if (is_finite(there) && !is_lipschitz_at(field, start.t + kProbe * way, moved)) refuse_as_ambiguous(field.system);
}

// A start on a switch has one solution only if no more than one of its positions leads to itself.
void require_one_way_off_switches(Field& field, const Departure& start, Real way) {
  constexpr int kProbingSteps = 4;  // Each of Euler's steps reaches one derivative further.
  Vector slopes;
  for (size_t k = 0; k < field.switch_count(); ++k) {
    field.evaluate(start.t, start.y, Field::Switches::follow_and_hold, slopes);
    if (!field.is_switched_by_states(k) || field.switch_at(k).takes_whole_part || field.switch_at(k).held != 0)
      continue;
    int consistent = 0;
    for (const Real position : {-1, 0, 1}) {
      field.hold(k, position);
      Vector y = start.y;
      for (int step = 0; step <= kProbingSteps; ++step) {
        field.evaluate(start.t + step * kProbe * way, y, Field::Switches::stay, slopes);
        for (size_t i = 0; i < y.size(); ++i) y[i] += kProbe * way * slopes[i];
      }
      consistent += field.switch_at(k).position_at(field.switch_arguments()[k]) == position ? 1 : 0;
    }
    if (consistent > 1) refuse_as_ambiguous(field.system);
  }
}

// At a singularity of the first kind, as in y'' + 2*y'/x + y^3 = 0, the distance d from it times f goes to 0 at the
// initial values. If no eigenvalue of d times the Jacobian has a positive real part, one solution is continuous there,
// and its neighbours are drawn to it. So it does no harm to start a tiny way in.
Departure beside_singularity(Field& field, Departure start, Real way) {
  constexpr Real kNegligible = 1e-14L;  // As a share of the states.
  constexpr Real kUnitsOfLastPlace = 1e4L;
  constexpr double kNoGrowth = 1e-6;
  constexpr double kStrongestPole = 1e4;
  const size_t n = field.size();
  const Real scale = largest(start.y) > 0 ? largest(start.y) : 1;
  for (const Real share : {1e-20L, 1e-40L}) {
    const Real distance =
        std::copysign(std::max(share * std::abs(way), kUnitsOfLastPlace * kRounding * std::abs(start.t)), way);
    Footing beside;
    field.evaluate(start.t + distance, start.y, Field::Switches::follow, beside.slopes);
    if (!is_finite(beside.slopes) || largest(beside.slopes) * std::abs(distance) > kNegligible * scale) continue;
    const auto d = static_cast<double>(distance);
    if (!field.differentiate(beside.jacobian, beside.drift) ||
        std::abs(d) * fastest_rate(beside.jacobian, n) > kStrongestPole ||
        growth_rate(beside.jacobian, n, d, kNoGrowth) > kNoGrowth)
      break;
    for (size_t i = 0; i < n; ++i) start.doubts[i] += std::abs(distance * beside.slopes[i]);
    return {start.t + distance, start.y, start.doubts, std::abs(distance), true};
  }
  fail(Fault::unable,
       "The equations have no real value at the start, {}, and the initial values fix no one solution beside it. Start "
       "a little way in, with values from a series.",
       field.system.place_text(start.t));
}

}  // namespace

Departure departure_of(Field& field, Real way) {
  constexpr Real kFirstStep = 0.01;  // As a share of the range.
  const FirstOrderSystem& system = field.system;
  Departure start{system.places[0], {}, {}, kFirstStep * std::abs(way)};
  for (const Expr& value : system.initial_values) {
    const Real y = start.y.emplace_back(to_real(value));
    if (!std::isfinite(y))
      fail(Fault::bad_input, "The initial value of {} is not a real number.", system.name_of(start.doubts.size()));
    const Precision working(2L * std::numeric_limits<Real>::digits);
    start.doubts.push_back(value.has_decimals() ? std::exp2(Real{enclose(value).log_radius()}) : 0);
  }
  Vector slopes;
  field.evaluate(start.t, start.y, Field::Switches::follow, slopes);
  if (!is_finite(slopes)) return beside_singularity(field, start, way);
  // What counts is where an impulse at the start leaves the states.
  Departure kicked = start;
  const Vector jumps = way > 0 ? field.jumps_at(start.t, start.y) : Vector();
  for (size_t i = 0; i < jumps.size(); ++i) kicked.y[i] += jumps[i];
  field.evaluate(kicked.t, kicked.y, Field::Switches::follow, slopes);
  require_lipschitz(field, kicked, slopes, way);
  require_one_way_off_switches(field, kicked, way);
  return start;
}

}  // namespace reckon::ode
