// Radau's method leads, and an extrapolation with noise follows it a few steps at a time. So the place where they part
// is known, and two runs that have parted cannot later agree by chance.
#include <cmath>
#include <set>
#include "math/areas/numerical/blow_up.h"
#include "math/areas/numerical/course.h"
#include "math/areas/numerical/departure.h"
#include "math/areas/numerical/integration.h"
#include "math/areas/numerical/landmarks.h"
#include "math/arith/attempt.h"

namespace reckon::ode {
namespace {

constexpr long kStepsInStage = 8;
constexpr long kStepsInStiffStage = 3;      // GSL's estimate misses errors that stiffness causes in a longer step.
constexpr long kMostSteps = 400'000;        // Some 10,000 periods of a pendulum.
constexpr long kStepsToSingularity = 3000;  // Enough to close in on one from afar.
constexpr Real kApart = 1e-3L;              // Runs that differ by this share of a state's peak have parted.
constexpr Real kFloorShare = 1e-6L;         // Of a state's size, below which its error is at first judged absolutely.
constexpr Real kSamePlace = 1e-4L;          // As a share of the way so far.
constexpr const char* kAskForLess = "Ask for a place before that.";

class Sweep {
 public:
  Sweep(Field& field, const Departure& start, const Route& route, Purpose purpose)
      : field_(field),
        system_(field.system),
        route_(route),
        purpose_(purpose),
        start_(start),
        leader_(field, route, start.t, start.y, start.first_step, false),
        follower_(field, route, start.t, doubted(start), start.first_step, true) {}

  // The targets are in the order in which they are reached.
  Course run(const Vector& targets) {
    const long first_step = steps_taken();
    for (const Real target : targets) {
      while (leader_.t() != target && course_.endings.empty()) {
        const double spent = std::max(static_cast<double>(leader_.steps) / kMostSteps,
                                      static_cast<double>(steps_taken() - first_step) / kExhaustive.steps);
        if (const std::optional<Real> reach = end_of_steps(spent, targets.back())) {
          end(fmt::format("The limit on steps is reached near {}.", system_.place_text(*reach)),
              "Take a shorter range.");
        } else if (take_stage(target, targets.back()) && (leader_.t() == target || purpose_ == Purpose::picture)) {
          record();
        }
      }
    }
    for (const size_t i : system_.wanted) course_.peaks.push_back(leader_.peaks[i]);
    course_.methods = fmt::format("two integrators agree on these digits: Radau collocation and {} extrapolation",
                                  was_stiff_ ? "Bader-Deuflhard" : "Bulirsch-Stoer");
    return std::move(course_);
  }

  const Vector& peaks() const { return leader_.peaks; }
  bool was_held_by_floors() const {
    constexpr Real kNearFloor = 1e3L;
    for (size_t i = 0; i < system_.size(); ++i) {
      if (peaks()[i] > 0 && peaks()[i] < kNearFloor * route_.floors[i]) return true;
    }
    return leader_.has_dipped;
  }

 private:
  static Vector doubted(const Departure& start) {
    Vector y = start.y;
    for (size_t i = 0; i < y.size(); ++i) y[i] += start.doubts[i];
    return y;
  }

  void end(std::string reason, std::string advice = kAskForLess, bool has_blown_up = false) {
    course_.endings.push_back({std::move(reason), std::move(advice), has_blown_up});
  }

  // Where the steps run out, given the share of them that is spent. If the pace has been steady and would leave most of
  // the way, that is foreseen. A picture shows the part that can be reached.
  std::optional<Real> end_of_steps(double spent, Real last_target) {
    constexpr double kTellingShare = 0.05;
    constexpr Real kSteadyPace = 1.05L;
    if (spent > 1) return leader_.t();
    if (purpose_ == Purpose::picture || spent < kTellingShare) return std::nullopt;
    const Real reach = (leader_.t() - start_.t) / spent;
    if (first_reach_ == 0) first_reach_ = reach;
    const bool is_hopeless = spent > 2 * kTellingShare && reach / first_reach_ < kSteadyPace &&
                             2 * std::abs(reach) < std::abs(last_target - start_.t);
    return is_hopeless ? std::optional(start_.t + reach) : std::nullopt;
  }

  bool take_stage(Real target, Real last_target) {
    // Explicit steps cover about this much of the fastest rate's integral for the cost of one implicit step.
    constexpr double kStiffnessForEachStep = 30;
    const Real from = leader_.t();
    const long steps = leader_.steps;
    const double stiffness = leader_.stiffness;
    const long stage = purpose_ == Purpose::picture ? 1 : is_stiff_ ? kStepsInStiffStage : kStepsInStage;
    Halt halt = leader_.advance(Stepper::radau, target, stage);
    is_stiff_ = leader_.stiffness - stiffness > kStiffnessForEachStep * static_cast<double>(leader_.steps - steps + 1);
    was_stiff_ |= is_stiff_;
    const Stepper stepper = is_stiff_ ? Stepper::stiff_extrapolation : Stepper::extrapolation;
    Halt second = follow(stepper, is_stiff_ && leader_.t() == target && purpose_ == Purpose::digits);
    const bool is_followed = follower_.t() == leader_.t() || second == Halt::overflowed;
    if (halt == Halt::none && second == Halt::none && is_followed && are_close()) return true;
    // Close to a singularity they part before either halts, and it may lie at the very end.
    const Real beyond = last_target + kSamePlace * (last_target - start_.t);
    if (halt == Halt::none) halt = leader_.advance(Stepper::radau, beyond, kStepsToSingularity);
    if (second == Halt::none && halt != Halt::none) second = follower_.advance(stepper, beyond, kStepsToSingularity);
    explain(halt, second, from, is_followed, last_target);
    return false;
  }

  // A stiff state forgets all errors but those of the last steps. So a `gentle` run ends on ever shorter ones.
  Halt follow(Stepper stepper, bool gentle) {
    constexpr long kMostStepsToFollow = 20'000;
    constexpr int kShorterSteps = 4;
    constexpr Real kShortening = 4;
    for (int k = 0; gentle && k < kShorterSteps; ++k) {
      const Halt halt =
          follower_.advance(stepper, leader_.t() - (leader_.t() - follower_.t()) / kShortening, kMostStepsToFollow);
      if (halt != Halt::none) return halt;
    }
    return follower_.advance(stepper, leader_.t(), kMostStepsToFollow);
  }

  bool are_close() const {
    for (size_t i = 0; i < system_.size(); ++i) {
      if (!(std::abs(leader_.y()[i] - follower_.y()[i]) <= kApart * (peaks()[i] + route_.floors[i]))) return false;
    }
    return true;
  }

  void explain(Halt halt, Halt second, Real last_agreed, bool was_followed, Real last_target) {
    const Real gap = std::abs(leader_.t() - follower_.t());
    const bool both_halt =
        halt != Halt::none && second != Halt::none && gap <= kSamePlace * std::abs(leader_.t() - start_.t);
    const std::string place = system_.place_text(leader_.t());
    if (halt == Halt::overflowed && (second == Halt::overflowed || both_halt || are_close())) {
      end(fmt::format("The solution passes 1e250 near {}.", place),
          "Ask for a place before that, or solve for its logarithm.");
    } else if (halt == Halt::stuck) {
      end(fmt::format("Near {} the solution sticks at a jump of the equations, as under dry friction.", place),
          "Ask for a place before that, or smooth the jump, as with tanh(1000*v) for sign(v).");
    } else if (halt == Halt::may_branch) {
      end(fmt::format(
          "Near {} a root or a divisor in the equations comes to 0. Past that the solution may not be unique or real.",
          system_.place_text(std::abs(leader_.t()) < kSamePlace * std::abs(start_.t) ? 0 : leader_.t(), 3)));
    } else if (halt == Halt::stalled && (both_halt || leader_.t() == start_.t)) {
      explain_singularity(gap, last_target);
    } else if (!was_followed) {
      end(fmt::format("The second integrator could not confirm the solution past {}.",
                      system_.place_text(last_agreed)));
    } else {
      end(
          fmt::format("No digit is left after about {}, where the two integrators part: the problem amplifies rounding "
                      "errors, as chaos or a singularity does.",
                      system_.place_text(last_agreed, 3)));
    }
  }

  // A state that still grows by a good share of itself in the last units of t looks like a pole, or a logarithm's.
  bool blows_up(const Integration& run, size_t state) const {
    constexpr Real kGoodShare = 1e-5L;
    constexpr Real kLastUnits = 1e-14L;  // As a share of t.
    constexpr Real kGrown = 10;
    if (run.steps == 0) return false;
    const Real size = std::abs(run.y()[state]);
    const Footing& before = run.last_footing();
    return size > kGrown * std::abs(start_.y[state]) && size == run.peaks[state] &&
           size - std::abs(before.y[state]) > kGoodShare * size &&
           std::abs(run.t() - before.t) < kLastUnits * (std::abs(run.t()) + std::abs(start_.t));
  }

  void explain_singularity(Real gap, Real last_target) {
    constexpr int kMostDigitsOfPlace = 10;
    const Real error = kMarginOfAgreement * (gap + kRounding * std::abs(leader_.t()));
    const Real accuracy = std::abs(leader_.t()) / error;
    const int digits =
        accuracy > 1 ? static_cast<int>(std::clamp<Real>(std::log10(accuracy), 1, kMostDigitsOfPlace)) : 1;
    const bool is_at_zero = std::abs(leader_.t()) < kRounding * route_.length;
    const std::string place = system_.place_text(is_at_zero ? 0 : leader_.t(), digits);
    const bool is_before_end =
        std::abs(last_target - start_.t) - std::abs(leader_.t() - start_.t) > kGoalOfAccuracy * route_.length + error;
    for (size_t i = 0; i < system_.size(); ++i) {
      if (!blows_up(leader_, i) || !blows_up(follower_, i)) continue;
      if (!grows_without_bound(field_, leader_.t(), leader_.y(), i, leader_.t() - start_.t))
        return end(fmt::format("At {}, {} grows too suddenly to be followed. It may blow up there, or level off.",
                               place, system_.name_of(i)));
      return end(fmt::format("The solution blows up at {}, where {} goes to {}.", place, system_.name_of(i),
                             leader_.y()[i] > 0 ? "inf" : "-inf"),
                 is_before_end ? "It has no value from there on." : kAskForLess, is_before_end);
    }
    end(fmt::format("The solution could not be followed past {}, where the equations are singular or stop being real.",
                    place));
  }

  // The distance between the runs may just be passing through 0 in one state, so its change over a step counts too.
  void record() {
    constexpr Real kErrorAtFloor = 1e-13L;  // As a share of it.
    const size_t n = system_.size();
    const std::vector<double>& jacobian = leader_.last_footing().jacobian;
    const Real h = std::min(leader_.step_size(), route_.length);
    std::vector<Estimate>& estimates = course_.values[leader_.t()];
    for (const size_t i : system_.wanted) {
      Real rate = 0;
      for (size_t j = 0; j < n; ++j) rate += jacobian[i * n + j] * (leader_.y()[j] - follower_.y()[j]);
      const Real value = leader_.y()[i];
      const Real distance =
          std::abs(value - follower_.y()[i]) + h * std::abs(rate) / (1 + h * std::abs(jacobian[i * n + i]));
      const Real rounding = kRounding * (std::abs(value) + std::abs(leader_.t() * leader_.last_footing().slopes[i]));
      estimates.push_back(
          {value, follower_.y()[i], kMarginOfAgreement * (distance + rounding) + kErrorAtFloor * leader_.floor_of(i)});
    }
  }

  Field& field_;
  const FirstOrderSystem& system_;
  const Route& route_;
  Purpose purpose_;
  const Departure& start_;
  Integration leader_;
  Integration follower_;
  Course course_;
  Real first_reach_ = 0;   // How far all steps would go at the first pace.
  bool is_stiff_ = false;  // In the last stage.
  bool was_stiff_ = false;
};

// A state that starts at 0 has no size of its own yet.
Vector floors_for(const Vector& sizes) {
  Real least = 1;
  for (const Real size : sizes) least = size != 0 ? std::min(least, std::abs(size)) : least;
  Vector floors;
  for (const Real size : sizes)
    floors.push_back(std::max(kFloorShare * (size != 0 ? std::abs(size) : least), kSmallestState));
  return floors;
}

// Noise would drive the second run away from an unstable equilibrium.
bool is_at_rest(const FirstOrderSystem& system, const Vector& slopes) {
  constexpr Real kRoundedZero = 1e-10L;
  if (!system.impulses.empty() || !(largest(slopes) < kRoundedZero)) return false;
  Substitution start;
  for (size_t i = 0; i < system.size(); ++i) start[system.states[i]] = system.initial_values[i];
  return !list(system.initial_values).has_decimals() && unless_refused([&] {
    return std::ranges::all_of(system.slopes, [&start](const Expr& slope) { return substitute(slope, start) == 0; });
  });
}

Course staying_at_start(const FirstOrderSystem& system, const Vector& places, std::string_view why) {
  Course course{.methods = std::string(why)};
  std::vector<Estimate> estimates;
  for (const size_t i : system.wanted) {
    const Expr& given = system.initial_values[i];
    const Real value = to_real(given);
    if (!std::isfinite(value))
      fail(Fault::bad_input, "The initial value of {} is not a real number.", system.name_of(i));
    const Real radius = given.is(Kind::decimal) ? Real{given.radius().get_d()} : 0;
    estimates.push_back({value, value, kRounding * std::abs(value) + radius});
    course.peaks.push_back(std::abs(value));
  }
  for (const Real place : places) course.values[place] = estimates;
  return course;
}

// A second pass follows states that fall far below their first sizes. That is dear where many die out fast.
Course follow_one_way(Field& field, const Vector& targets, Purpose purpose) {
  const FirstOrderSystem& system = field.system;
  const Real way = targets.back() - system.places[0];
  const Departure start = departure_of(field, way);
  Vector slopes;
  field.evaluate(start.t, start.y, Field::Switches::follow, slopes);
  if (is_at_rest(system, slopes))
    return staying_at_start(system, targets, "the initial values are an equilibrium: each slope is exactly 0");
  const Vector landmarks =
      landmarks_between(system, std::min(start.t, targets.back()), std::max(start.t, targets.back()), false);
  const Route route{std::abs(way), landmarks, floors_for(start.y), false};
  Sweep sweep(field, start, route, purpose);
  Course course = sweep.run(targets);
  const bool has_ended = !course.endings.empty();
  const Real error = worst_relative_error(course);
  if ((has_ended || error > (purpose == Purpose::digits ? kGoalOfAccuracy : 1)) && sweep.was_held_by_floors()) {
    Vector floors = floors_for(sweep.peaks());
    for (size_t i = 0; i < floors.size(); ++i) floors[i] = std::min(floors[i], route.floors[i]);
    const Route closer{route.length, landmarks, floors, true};
    auto again = within(kThorough, [&] { return std::optional(Sweep(field, start, closer, purpose).run(targets)); });
    if (again && again->endings.empty() && (has_ended || error > 1 || worst_relative_error(*again) < error))
      course = *std::move(again);
  }
  if (start.is_singular)
    course.notes.push_back(
        fmt::format("The equations are singular at {}. This is the solution that is continuous there.",
                    system.place_text(system.places[0])));
  return course;
}

}  // namespace

Course follow_initial_values(const FirstOrderSystem& system, const Vector& places, Purpose purpose) {
  const Real start = system.places[0];
  Course course = staying_at_start(system, std::ranges::count(places, start) > 0 ? Vector{start} : Vector(),
                                   "these are the initial values");
  Field field(system);
  const std::set<Real> all(places.begin(), places.end());
  for (const Vector& targets :
       {Vector(all.upper_bound(start), all.end()), Vector(std::reverse_iterator(all.lower_bound(start)), all.rend())}) {
    if (targets.empty()) continue;
    Course part = follow_one_way(field, targets, purpose);
    course.values.merge(part.values);
    for (size_t i = 0; i < course.peaks.size(); ++i) course.peaks[i] = std::max(course.peaks[i], part.peaks[i]);
    course.endings.insert(course.endings.end(), part.endings.begin(), part.endings.end());
    course.notes = std::move(part.notes);
    course.methods = std::move(part.methods);
  }
  return course;
}

}  // namespace reckon::ode
