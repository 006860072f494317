// Gauss collocation on a mesh that is refined where the polynomials have long tails. Multiple shooting with an explicit
// integrator confirms it. Across a stiff interval or from a singular end nothing can be shot, and then collocation of
// another degree on another mesh takes its place.
#include <cmath>
#include <numbers>
#include <set>
#include "math/areas/numerical/collocation.h"
#include "math/areas/numerical/course.h"
#include "math/areas/numerical/integration.h"
#include "math/areas/numerical/landmarks.h"
#include "math/arith/attempt.h"

namespace reckon::ode {
namespace {

constexpr size_t kMostIntervals = 4000;
constexpr size_t kMostBoundaryStates = 24;  // Each interval takes the cube of eight times this.
constexpr Real kAgreed = 1e-4L;     // As a share of the scales. Solutions that differ by more are not confirmed.
constexpr Real kRoughTail = 1e-8L;  // At the points of the mesh the error is about the square of the tail,
constexpr Real kFineTail = 1e-13L;  // unless the problem is stiff or not smooth.

const CollocationRule& first_rule() {
  static const CollocationRule rule = CollocationRule::gauss(8);
  return rule;
}

const CollocationRule& second_rule() {
  static const CollocationRule rule = CollocationRule::gauss(10);
  return rule;
}

struct Confirmed {
  Spline spline;
  std::vector<Vector> distances;  // To the second method's values.
  bool by_shooting;

  bool is_agreed() const {
    const Vector scales = spline.scales();
    return std::ranges::all_of(distances, [&scales](const Vector& distance) {
      return std::ranges::equal(distance, scales, [](Real d, Real scale) { return std::abs(d) < kAgreed * scale; });
    });
  }
};

class BoundarySolver {
 public:
  BoundarySolver(const FirstOrderSystem& system, const Vector& places)
      : system_(system), field_(system), collocation_(field_), fixed_(places.begin(), places.end()) {
    fixed_.insert(system.places.begin(), system.places.end());
    low_ = *fixed_.begin();
    high_ = *fixed_.rbegin();
    for (const Real place : landmarks_between(system, low_, high_, true)) {
      require_regular_at(place);
      fixed_.insert(place);
    }
    if (fixed_.size() > kMostIntervals)
      fail(Fault::too_large, "A boundary problem may have {} places and breaks in all.", kMostIntervals);
  }

  bool is_linear() const { return collocation_.is_linear; }

  // Newton's method starts from the line through the given values, then from a shorter range, and last from arches
  // above and below that line.
  std::optional<Spline> first_solution() {
    constexpr size_t kCoarse = 8;
    constexpr size_t kFine = 48;
    const auto resolved = [this](std::optional<Spline> found) {
      return found ? refined(*std::move(found), kRoughTail) : found;
    };
    std::optional<Spline> found = resolved(collocation_.solve(guess(kCoarse, 0), false));
    if (is_linear()) return found;
    if (!found) found = resolved(by_growing_range(guess(kFine, 0)));
    for (const Real arch : {1.0L, -1.0L, 0.1L, 5.0L}) {
      if (!found) found = resolved(collocation_.solve(guess(kFine, arch), false));
    }
    return found;
  }

  std::optional<Spline> refined(Spline spline, Real tolerance) {
    constexpr int kMostRounds = 80;        // Each may only halve the way to a kink.
    constexpr Real kShareOfWorst = 1e-4L;  // A layer that is not yet resolved spoils the tails everywhere.
    for (int round = 0; round < kMostRounds; ++round) {
      const Vector tails = spline.tails();
      const Real bar = std::max(tolerance, kShareOfWorst * largest(tails));
      const Vector mesh = split(spline, 0.5, [&](size_t i) { return tails[i] > bar; });
      if (mesh.size() == spline.mesh.size() || mesh.size() > kMostIntervals) break;
      std::optional<Spline> finer = collocation_.solve(spline.on_finer(mesh, first_rule()), false);
      if (!finer) return std::nullopt;
      spline = *std::move(finer);
    }
    return spline;
  }

  std::optional<Confirmed> confirm(const Spline& spline) {
    if (const auto gaps = gaps_of_shots(spline))
      return Confirmed{spline, collocation_.change_for_gaps(spline, *gaps), true};
    constexpr Real kOffCentre = 0.41L;
    const Vector mesh = split(spline, kOffCentre, [](size_t) { return true; });
    const std::optional<Spline> other = collocation_.solve(spline.on_finer(mesh, second_rule()), true);
    if (!other) return std::nullopt;
    Confirmed result{spline, spline.values, false};
    for (size_t i = 0; i < spline.mesh.size(); ++i) {
      const Vector& second = other->values[other->index_of(spline.mesh[i])];
      for (size_t c = 0; c < second.size(); ++c) result.distances[i][c] = second[c] - spline.values[i][c];
    }
    return result;
  }

  // A linear problem has one solution just if it has one for all right sides of its conditions. Otherwise almost any
  // other right sides have none, and the methods then give large values that have nothing in common.
  bool is_regular(const Spline& solution) {
    const Real scale = std::max(Real{1}, largest(solution.scales()));
    for (size_t r = 0; r < system_.size(); ++r)
      collocation_.shifts[r] = scale * std::log(std::numbers::pi_v<Real> + static_cast<Real>(r));
    const std::optional<Spline> shifted = first_solution();
    const std::optional<Confirmed> confirmed = shifted ? confirm(*shifted) : std::nullopt;
    std::ranges::fill(collocation_.shifts, 0);
    return confirmed && confirmed->is_agreed();
  }

  // Gauss's nodes avoid the ends. So at a singular one both methods can meet a condition that no solution meets, by a
  // leap within an interval that has been halved to nothing.
  void require_no_leap_at_ends(const Spline& spline) {
    constexpr Real kNoWidth = 1e-12L;  // As a share of the range.
    const Vector scales = spline.scales();
    for (const StateAtPlace& each : system_.tied) {
      if (each.place != low_ && each.place != high_) continue;
      const size_t i = each.place == low_ ? 0 : spline.intervals() - 1;
      const Real leap = std::abs(spline.values[i + 1][each.state] - spline.values[i][each.state]);
      Vector slopes;
      field_.evaluate(each.place, spline.values[spline.index_of(each.place)], Field::Switches::follow, slopes);
      if (!is_finite(slopes) && spline.width(i) < kNoWidth * (high_ - low_) && leap > kAgreed * scales[each.state])
        fail(Fault::unable,
             "The equations are singular at {}, and no solution was found that meets the condition on {} there. Check "
             "it, or start a little way in.",
             system_.place_text(each.place), system_.name_of(each.state));
    }
  }

 private:
  // The two sides of a pole could be joined in many ways, and both methods would pick the symmetric one.
  void require_regular_at(Real place) {
    const auto size_at = [this](Real t) {
      Vector slopes;
      Vector y(system_.size());
      for (size_t c = 0; c < y.size(); ++c) y[c] = 1 / (std::numbers::pi_v<Real> + static_cast<Real>(c));
      field_.evaluate(t, y, Field::Switches::follow, slopes);
      return is_finite(slopes) ? largest(slopes) : HUGE_VALL;
    };
    constexpr Real kBeside = 1e-12L;  // As a share of the range.
    constexpr Real kPole = 1e4L;      // A rise by this factor, over so short a way.
    const Real distance = kBeside * (high_ - low_);
    if (size_at(place) > kPole * (1 + std::max(size_at(place - distance), size_at(place + distance))))
      fail(Fault::unable, "The equations are singular at {}, inside the range. Solve on one side of it.",
           system_.place_text(place));
  }

  // On a short range a problem is nearly linear. Each solution is then the guess for a longer one.
  std::optional<Spline> by_growing_range(Spline start) {
    constexpr Real kShortest = 0.02L;
    constexpr Real kPassingTail = 1e-4L;
    constexpr Real kLeastGrowth = 1.02L;  // Below it the solutions have most likely come to an end.
    Real reached = collocation_.strength = kShortest;
    std::optional<Spline> found = collocation_.solve(std::move(start), false);
    for (Real growth = 2; found && reached < 1 && growth > kLeastGrowth;) {
      collocation_.strength = std::min(Real{1}, reached * growth);
      std::optional<Spline> longer = collocation_.solve(*found, false);
      if (longer) longer = refined(*std::move(longer), kPassingTail);
      if (longer) {
        found = std::move(longer);
        reached = collocation_.strength;
      } else {
        growth = std::sqrt(growth);
      }
    }
    collocation_.strength = 1;
    return reached == 1 ? found : std::nullopt;
  }

  template <typename Wanted>
  static Vector split(const Spline& spline, Real share, Wanted&& wanted) {
    constexpr Real kFewestUnits = 1e4L;  // Of the last place, in an interval whose nodes are to be distinct.
    Vector mesh = {spline.mesh[0]};
    for (size_t i = 0; i < spline.intervals(); ++i) {
      if (wanted(i) && spline.width(i) > kFewestUnits * kRounding * std::abs(spline.mesh[i]))
        mesh.push_back(spline.mesh[i] + share * spline.width(i));
      mesh.push_back(spline.mesh[i + 1]);
    }
    return mesh;
  }

  // For each state, the values that conditions give it outright.
  std::vector<std::map<Real, Real>> given_values() const {
    std::vector<std::map<Real, Real>> given(system_.size());
    for (const Expr& condition : system_.conditions) {
      for (const StateAtPlace& each : system_.tied) {
        const Expr value = condition + each.symbol;
        const Expr other = each.symbol - condition;
        if (!value.has_symbols() || !other.has_symbols())
          given[each.state][each.place] = to_real(value.has_symbols() ? other : value);
      }
    }
    return given;
  }

  Vector guess_at(Real t, Real arch, const std::vector<std::map<Real, Real>>& given) const {
    Vector y;
    const Real share = (t - low_) / (high_ - low_);
    Real slope = 0;  // Of the state before, if this one is its derivative.
    for (size_t c = 0; c < system_.size(); ++c) {
      const bool is_derivative = c > 0 && system_.slopes[c - 1] == system_.states[c];
      Real value = is_derivative ? slope : 0;
      slope = 0;
      if (!given[c].empty()) {
        const auto [from, first] = *given[c].begin();
        const auto [to, last] = *given[c].rbegin();
        slope = from == to ? 0 : (last - first) / (to - from);
        value = first + slope * (t - from);
      }
      if (!is_derivative) {
        value += 4 * arch * share * (1 - share);
        slope += 4 * arch * (1 - 2 * share) / (high_ - low_);
      }
      y.push_back(value);
    }
    return y;
  }

  double fastest_rate_at(Real t, const Vector& y) {
    Footing there;
    field_.evaluate(t, y, Field::Switches::follow, there.slopes);
    field_.differentiate(there.jacobian, there.drift);
    return fastest_rate(there.jacobian, y.size());
  }

  // It is graded toward each fixed end or break, down to the width that a layer there would have.
  Vector first_mesh(size_t intervals, const std::vector<std::map<Real, Real>>& given) {
    constexpr Real kInside = 1e-2L;  // The share of the range at which the rate is read, since an end may be singular.
    constexpr Real kThinnest = 1e-14L;
    const Real length = high_ - low_;
    const Real spacing = length / static_cast<Real>(intervals);
    std::set<Real> mesh = fixed_;
    const auto offer = [&mesh](Real point, Real room) {
      const auto next = mesh.lower_bound(point);
      if (next != mesh.end() && next != mesh.begin() && *next - point > room && point - *std::prev(next) > room)
        mesh.insert(point);
    };
    for (size_t i = 1; i < intervals; ++i) offer(low_ + static_cast<Real>(i) * spacing, spacing / 4);
    for (const Real place : system_.places) {
      for (const Real side : {-1, 1}) {
        const Real inside = place + side * kInside * length;
        if (inside < low_ || inside > high_) continue;
        const double rate = fastest_rate_at(inside, guess_at(inside, 0, given));
        for (Real width = spacing / 2; width * rate > 1 && width > kThinnest * length; width /= 2)
          offer(place + side * width, width / 4);
      }
    }
    return {mesh.begin(), mesh.end()};
  }

  Spline guess(size_t intervals, Real arch) {
    const auto given = given_values();
    Spline spline{&first_rule(), first_mesh(intervals, given), {}, {}, {}};
    for (const Real t : spline.mesh) {
      spline.values.push_back(guess_at(t, arch, given));
      spline.jumps.push_back(field_.jumps_at(t, spline.values.back()));
    }
    for (size_t i = 0; i + 1 < spline.mesh.size(); ++i) {
      Vector& slopes = spline.slopes.emplace_back(first_rule().stages() * system_.size());
      for (size_t k = 0; k < slopes.size(); ++k)
        slopes[k] = (spline.values[i + 1][k % system_.size()] - spline.values[i][k % system_.size()]) / spline.width(i);
    }
    return spline;
  }

  std::optional<std::vector<Vector>> gaps_of_shots(const Spline& spline) {
    constexpr Real kMostGrowth = 5;  // As an exponent, in one interval.
    constexpr long kMostStepsInShot = 200;
    for (size_t i = 0; i < spline.intervals(); ++i) {
      if (spline.width(i) * fastest_rate_at(spline.mesh[i] + spline.width(i) / 2, spline.values[i]) > kMostGrowth)
        return std::nullopt;
    }
    constexpr Real kFloorOfShots = 1e-3L;
    Vector floors = spline.scales();
    for (Real& floor : floors) floor *= kFloorOfShots;
    const Vector no_landmarks;
    const Route route{high_ - low_, no_landmarks, floors, false};
    Integration shot(field_, route, low_, spline.values[0], high_ - low_, true);
    std::vector<Vector> gaps;
    for (size_t i = 0; i < spline.intervals(); ++i) {
      shot.restart(spline.mesh[i], spline.values[i]);
      if (shot.advance(Stepper::extrapolation, spline.mesh[i + 1], kMostStepsInShot) != Halt::none ||
          shot.t() != spline.mesh[i + 1])
        return std::nullopt;
      Vector& gap = gaps.emplace_back(shot.y());
      for (size_t c = 0; c < gap.size(); ++c) gap[c] -= spline.values[i + 1][c];
    }
    return gaps;
  }

  const FirstOrderSystem& system_;
  Field field_;
  Collocation collocation_;
  std::set<Real> fixed_;  // Each mesh has these.
  Real low_;
  Real high_;
};

// The distance may just be passing through 0 at a place, so that at its neighbours counts too.
Course course_from(const Confirmed& found, const FirstOrderSystem& system, const Vector& places) {
  const Spline& spline = found.spline;
  const Vector scales = spline.scales();
  Course course{.methods = found.by_shooting
                               ? "two methods agree on these digits: Gauss collocation and multiple shooting"
                               : "collocations of two degrees, on different meshes, agree on these digits"};
  for (const size_t c : system.wanted) course.peaks.push_back(scales[c]);
  // In a range far from 0, both methods round the places alike by much of its length.
  const Real blur = kRounding * std::max({Real{0}, spline.mesh.front(), -spline.mesh.back()});
  Vector steepest(system.size());
  for (const Vector& slopes : spline.slopes) {
    for (size_t k = 0; k < slopes.size(); ++k)
      steepest[k % system.size()] = std::max(steepest[k % system.size()], std::abs(slopes[k]));
  }
  for (const Real place : places) {
    const size_t i = spline.index_of(place);
    std::vector<Estimate> estimates;
    for (const size_t c : system.wanted) {
      Real distance = 0;
      for (size_t k = i > 0 ? i - 1 : 0; k <= std::min(i + 1, spline.intervals()); ++k)
        distance = std::max(distance, std::abs(found.distances[k][c]) + kRounding * std::abs(spline.values[k][c]));
      estimates.push_back({spline.values[i][c], spline.values[i][c] + found.distances[i][c],
                           kMarginOfAgreement * (distance + blur * steepest[c])});
    }
    course.values[place] = std::move(estimates);
  }
  return course;
}

Course solve_boundary_problem(const FirstOrderSystem& system, const Vector& places, Purpose purpose) {
  BoundarySolver solver(system, places);
  const std::optional<Spline> rough = solver.first_solution();
  std::optional<Confirmed> found = rough ? solver.confirm(*rough) : std::nullopt;
  const auto is_accurate = [&](const Confirmed& own) {
    return own.is_agreed() &&
           (purpose == Purpose::picture || worst_relative_error(course_from(own, system, places)) < kGoalOfAccuracy);
  };
  if (rough && !(found && is_accurate(*found))) {
    const std::optional<Spline> fine = solver.refined(*rough, kFineTail);
    std::optional<Confirmed> better = fine ? solver.confirm(*fine) : std::nullopt;
    if (better && better->is_agreed()) found = std::move(better);
  }
  const bool is_confirmed = found && found->is_agreed();
  if (is_confirmed) solver.require_no_leap_at_ends(found->spline);
  if (solver.is_linear() && !(is_confirmed && solver.is_regular(found->spline))) {
    fail(Fault::unable,
         "This linear boundary problem has no solution or many, as at an eigenvalue, or is too near to that or too "
         "singular for any digit. Check the conditions, or try dsolve.");
  }
  if (!is_confirmed) {
    fail(Fault::unable,
         "No solution of this boundary problem was confirmed, and there may be none. Try a shorter range or a milder "
         "parameter, or give all conditions at one end and vary them.");
  }
  Course course = course_from(*found, system, purpose == Purpose::picture ? found->spline.mesh : places);
  course.may_have_others = !solver.is_linear();
  if (course.may_have_others)
    course.notes.emplace_back("A nonlinear boundary problem may have other solutions than this one.");
  return course;
}

}  // namespace

Course meet_boundary_values(const FirstOrderSystem& system, const Vector& places, Purpose purpose) {
  if (system.size() > kMostBoundaryStates)
    fail(Fault::too_large, "The orders add up to {}, and the limit for a boundary problem is {}.", system.size(),
         kMostBoundaryStates);
  for (const Impulse& impulse : system.impulses) {
    if (list(impulse.jumps).has_symbols())
      fail(Fault::unable, "In a boundary problem, the strength of an impulse must be a number.");
  }
  const Ration ration(kExhaustive);
  try {
    return solve_boundary_problem(system, places, purpose);
  } catch (const Exhausted&) {
    fail(Fault::unable,
         "The limit on work was reached before a solution was confirmed. Try a shorter range or a milder parameter.");
  }
}

}  // namespace reckon::ode
