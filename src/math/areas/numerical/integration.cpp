#include "math/areas/numerical/integration.h"

#include <cmath>
#include "math/areas/numerical/radau.h"

namespace reckon::ode {
namespace {

// The estimates are of lower order than the steps, so the true errors are well below these. Radau's are the least.
Real tolerance_of(Stepper stepper) { return stepper == Stepper::extrapolation ? 2e-16L : 1e-14L; }
double order_of_estimate(Stepper stepper) {
  return stepper == Stepper::radau ? kRadauStages + 1 : kOrderOfExtrapolation - 1;
}

// By which a step's size is multiplied, for the next one.
Real growth_after(Stepper stepper, Real error) {
  constexpr double kCaution = 0.85;
  constexpr double kLeast = 0.2;
  constexpr double kMost = 4;
  return std::clamp(kCaution * std::pow(static_cast<double>(error), -1 / order_of_estimate(stepper)), kLeast, kMost);
}

constexpr Real kFewestSteps = 8;         // Over the whole range.
constexpr Real kShortestStep = 1e-80L;   // As a share of the range, where t is near 0.
constexpr Real kFewestUnitsInStep = 16;  // Of the last place of t.
constexpr Real kNoWay = 1e-10L;          // A share of the range that counts as none.
constexpr long kMostSwitchesInPlace = 100;

}  // namespace

Integration::Integration(Field& field, const Route& route, Real t, Vector y, Real first_step, bool noisy)
    : peaks(y.size()), field_(field), route_(route), h_(first_step), argument_peaks_(field.switch_count()) {
  if (noisy) noise_.emplace();
  restart(t, std::move(y));
}

void Integration::restart(Real t, Vector y) {
  here_.t = t;
  here_.y = std::move(y);
  owed_noise_.assign(peaks.size(), 0);
  for (size_t i = 0; i < peaks.size(); ++i) peaks[i] = std::max(peaks[i], std::abs(here_.y[i]));
  watches_.clear();
}

Real Integration::floor_of(size_t state) const {
  return route_.follows_decay && peaks[state] > route_.floors[state] ? kSmallestState : route_.floors[state];
}

Halt Integration::advance(Stepper stepper, Real target, long most_steps) {
  for (long taken = 0; taken < most_steps && here_.t != target; ++taken) {
    const bool rises = target > here_.t;
    if (rises) pass_impulse(1);
    if (const Halt halt = step_toward(stepper, next_stop(target)); halt != Halt::none) return halt;
    if (!rises) pass_impulse(-1);
  }
  return Halt::none;
}

void Integration::pass_impulse(Real sign) {
  const Vector jumps = field_.jumps_at(here_.t, here_.y);
  for (size_t i = 0; i < jumps.size(); ++i) here_.y[i] += sign * jumps[i];
}

Real Integration::next_stop(Real target) const {
  const Vector& marks = route_.landmarks;
  if (target > here_.t) {
    const auto next = std::ranges::upper_bound(marks, here_.t);
    return next == marks.end() ? target : std::min(*next, target);
  }
  const auto next = std::ranges::lower_bound(marks, here_.t);
  return next == marks.begin() ? target : std::max(*(next - 1), target);
}

// The switches stay as they are here until the next step.
bool Integration::take_footing() {
  field_.evaluate(here_.t, here_.y, Field::Switches::follow_and_hold, here_.slopes);
  if (!is_finite(here_.slopes)) return false;
  field_.differentiate(here_.jacobian, here_.drift);
  field_.rounding_errors(slope_errors_);
  arguments_ = field_.switch_arguments();
  for (size_t k = 0; k < arguments_.size(); ++k)
    argument_peaks_[k] = std::max(argument_peaks_[k], std::abs(arguments_[k]));
  return true;
}

// A long implicit step damps even a mode that should grow, and its estimate does not show that while the mode is small.
Real Integration::longest_step(Stepper stepper, Real direction) const {
  constexpr double kMostGrowth = 2;  // As an exponent.
  const Real longest = std::min(h_, route_.length / kFewestSteps);
  if (stepper != Stepper::stiff_extrapolation) return longest;
  const double growth =
      growth_rate(here_.jacobian, peaks.size(), static_cast<double>(direction * longest), kMostGrowth);
  return growth > kMostGrowth ? longest * kMostGrowth / growth : longest;
}

Halt Integration::step_toward(Stepper stepper, Real stop) {
  if (!take_footing()) return Halt::stalled;
  if (meets_branch_point(std::abs(here_.t - before_.t))) return Halt::may_branch;
  const Real direction = stop > here_.t ? 1 : -1;
  const Real left = std::abs(stop - here_.t);
  const Real shortest = std::max(kFewestUnitsInStep * kRounding * std::abs(here_.t), kShortestStep * route_.length);
  h_ = longest_step(stepper, direction);
  Trial trial;
  bool switches = false;
  for (;;) {
    if (h_ < shortest) return Halt::stalled;
    const Real end = h_ >= left ? stop : here_.t + direction * std::min(h_, left / 2);
    trial = try_step(stepper, end - here_.t);

    const bool is_resolved = trial.error <= 1 && resolves_switches(trial);
    switches = is_resolved && share_before_switch(arguments_, trial).has_value();
    if (switches) trial = up_to_switch(stepper, std::move(trial));
    if (is_resolved && trial.error <= 1) break;
    h_ = std::abs(trial.h) * (trial.error <= 1 ? Real{0.5} : growth_after(stepper, trial.error));
  }
  // A step that was cut short says little about the next.
  const Real proposed = std::abs(trial.h) * growth_after(stepper, trial.error);
  h_ = std::abs(trial.h) < h_ / 2 ? std::max(h_, proposed) : proposed;
  switches_in_place_ = switches && std::abs(trial.h) < kNoWay * route_.length ? switches_in_place_ + 1 : 0;

  before_ = here_;
  here_.t = trial.h == stop - here_.t ? stop : here_.t + trial.h;
  here_.y = std::move(trial.y);
  if (noise_ && switches) doubt_place_of_switch();
  if (noise_ && !switches) add_noise(stepper, trial.h);
  for (size_t i = 0; i < peaks.size(); ++i) {
    peaks[i] = std::max(peaks[i], std::abs(here_.y[i]));
    has_dipped |= peaks[i] > floor_of(i) && std::max(std::abs(here_.y[i]), std::abs(before_.y[i])) < floor_of(i);
  }
  ++steps;
  if (!noise_) stiffness += fastest_rate(here_.jacobian, peaks.size()) * static_cast<double>(std::abs(trial.h));
  return largest(here_.y) > kLargestState            ? Halt::overflowed
         : switches_in_place_ > kMostSwitchesInPlace ? Halt::stuck
                                                     : Halt::none;
}

// What the rounding of the slope does to a state in one step, which damps it if the state is stiff.
Real Integration::rounding_over(size_t state, Real h) const {
  return std::abs(h) * slope_errors_[state] / (1 + std::abs(h * here_.jacobian[state * (peaks.size() + 1)]));
}

Integration::Trial Integration::try_step(Stepper stepper, Real h) {
  const size_t n = peaks.size();
  const Real tolerance = tolerance_of(stepper);
  // No step can be asked for less than its rounding. Extrapolation amplifies that, and GSL's is in double.
  const Real roundings = stepper == Stepper::stiff_extrapolation ? 8000 : 8;
  Vector allowed(n);
  for (size_t i = 0; i < n; ++i)
    allowed[i] = tolerance * (std::abs(here_.y[i]) + floor_of(i)) + roundings * rounding_over(i, h);
  const Slopes f = [this](Real t, const Vector& y, Vector& slopes) {
    field_.evaluate(t, y, Field::Switches::stay, slopes);
  };
  std::optional<Step> step = stepper == Stepper::radau           ? step_by_radau(field_, here_, h, allowed, tolerance)
                             : stepper == Stepper::extrapolation ? step_by_extrapolation(f, here_, h)
                                                                 : step_by_stiff_extrapolation(f, here_, h);
  // GSL factors a dense matrix for each of some seven rows of its table, and solves with it some hundred times.
  constexpr size_t kOverhead = 1000;
  field_.count_operations(kOverhead + (stepper == Stepper::stiff_extrapolation ? n * n * (n + 50) : 0));
  field_.spend();
  if (!step || !is_finite(step->change) || !is_finite(step->error)) return {h, {}, HUGE_VALL, {}};
  Trial trial{h, std::move(step->change), 0, {}};
  for (size_t i = 0; i < n; ++i) {
    trial.error = std::max(trial.error, std::abs(step->error[i]) / (allowed[i] + tolerance * std::abs(trial.y[i])));
    trial.y[i] += here_.y[i];
  }
  if (field_.switch_count() > 0) {
    field_.evaluate(here_.t + h, trial.y, Field::Switches::stay, scratch_);
    trial.arguments = field_.switch_arguments();
  }
  return trial;
}

// How much the arguments would change over h, at the rates that they have at this point.
Vector Integration::rates_of_switches(Real t, const Vector& y, const Vector& arguments, Real h) {
  constexpr Real kShare = 1e-4L;
  field_.evaluate(t, y, Field::Switches::stay, scratch_);
  Vector moved = y;
  for (size_t i = 0; i < y.size(); ++i) moved[i] += kShare * h * scratch_[i];
  field_.evaluate(t + kShare * h, moved, Field::Switches::stay, scratch_);
  Vector rates = field_.switch_arguments();
  for (size_t k = 0; k < rates.size(); ++k) rates[k] = (rates[k] - arguments[k]) / kShare;
  return rates;
}

// While the switches are held, the slopes may be so plain that a step passes a switch and comes back. So each argument
// must be close to a parabola over the step, and must not turn within reach of its switch. One that has died away to
// where its sign is that of the rounding is marked as faint, and its switch is not located.
bool Integration::resolves_switches(const Trial& trial) {
  constexpr Real kFaint = 1e-15L;  // As shares of the peak.
  constexpr Real kFaintRate = 1e-10L;
  faint_.assign(arguments_.size(), false);
  if (arguments_.empty() || std::abs(trial.h) < kNoWay * route_.length) return true;
  const Vector first = rates_of_switches(here_.t, here_.y, arguments_, trial.h);
  const Vector last = rates_of_switches(here_.t + trial.h, trial.y, trial.arguments, trial.h);
  for (size_t k = 0; k < arguments_.size(); ++k) {
    if (!field_.is_switched_by_states(k)) continue;
    const FloatFormulas::Switch& own = field_.switch_at(k);
    const Real from = arguments_[k];
    const Real to = trial.arguments[k];
    const Real size = own.takes_whole_part ? 1 : std::abs(from) + std::abs(to);
    faint_[k] =
        size < kFaint * argument_peaks_[k] && std::abs(first[k]) + std::abs(last[k]) < kFaintRate * argument_peaks_[k];
    if (faint_[k]) continue;
    if (std::abs(to - from - (first[k] + last[k]) / 2) > size / 2) return false;
    const bool turns = first[k] * last[k] < 0;
    if (turns && own.position_at(from + first[k]) != own.held && own.position_at(to - last[k]) != own.held &&
        own.position_at(to) == own.held)
      return false;
  }
  return true;
}

// Of the way from these arguments to those of the trial, by a straight line. Nothing if no switch would change.
std::optional<Real> Integration::share_before_switch(const Vector& from, const Trial& trial) const {
  std::optional<Real> least;
  for (size_t k = 0; k < from.size(); ++k) {
    const FloatFormulas::Switch& own = field_.switch_at(k);
    const Real to = trial.arguments[k];
    if (own.position_at(to) == own.held || (std::isnan(to) && std::isnan(own.held)) || faint_[k]) continue;
    const Real edge = !own.takes_whole_part ? 0 : to > own.held ? own.held + 1 : own.held;
    const Real share = (edge - from[k]) / (to - from[k]);
    least = std::min(least.value_or(1), std::isfinite(share) ? share : Real{0.5});
  }
  return least;
}

// The shortest step that changes a switch, by false position. Where that creeps up from one side, it aims past the
// mark.
Integration::Trial Integration::up_to_switch(Stepper stepper, Trial past) {
  constexpr int kRoundsBeforeHalving = 20;
  const Real direction = past.h > 0 ? 1 : -1;
  const Real resolution = 4 * kRounding * (std::abs(here_.t) + std::abs(past.h));
  Real short_of = 0;
  Vector arguments = arguments_;
  int streak = 0;  // Of tries that fell short, or if negative of those that went past.
  for (int round = 0; std::abs(past.h) - short_of > resolution; ++round) {
    const Real width = std::abs(past.h) - short_of;
    Real share = round < kRoundsBeforeHalving ? share_before_switch(arguments, past).value_or(0.5) : Real{0.5};
    if (streak > 0) share = std::min(2 * share, std::max(share, Real{0.5}));
    if (streak < 0) share = std::max(2 * share - 1, std::min(share, Real{0.5}));
    const Real length = short_of + std::clamp(share * width, resolution / 2, width - resolution / 2);
    Trial trial = try_step(stepper, (here_.t + direction * length) - here_.t);
    if (trial.error > 1) return trial;  // It has met what the longer step passed over.
    if (share_before_switch(arguments, trial)) {
      streak = -1;
      past = std::move(trial);
    } else {
      streak = 1;
      short_of = std::abs(trial.h);
      arguments = std::move(trial.arguments);
    }
  }
  return past;
}

// Both runs put a switch at the same rounded place, and so take the wrong side of its jump for the same short time.
void Integration::doubt_place_of_switch() {
  Vector beyond;
  field_.evaluate(here_.t, here_.y, Field::Switches::stay, scratch_);
  field_.evaluate(here_.t, here_.y, Field::Switches::follow, beyond);
  for (size_t i = 0; i < beyond.size(); ++i) {
    const Real error = kRounding * std::abs(here_.t * (beyond[i] - scratch_[i]));
    if (std::isfinite(error)) owed_noise_[i] += error;
  }
}

// A state that is exactly 0 stays so. What stands for its floor points away from 0, so that it keeps its sign.
void Integration::add_noise(Stepper stepper, Real h) {
  constexpr Real kShareOfFloor = 0.1;
  std::minstd_rand& random = *noise_;
  for (size_t i = 0; i < peaks.size(); ++i) {
    Real& y = here_.y[i];
    const Real sign = random() > std::minstd_rand::max() / 2 ? 1 : -1;
    const Real rounding = sign * (2 * kRounding * std::abs(y) + rounding_over(i, h)) + std::exchange(owed_noise_[i], 0);
    y += rounding + (y == 0 ? 0 : std::copysign(kShareOfFloor * tolerance_of(stepper) * floor_of(i), y));
  }
}

// A solution that crosses a zero under a root at speed is unique. One that comes to rest there, where f is not
// Lipschitz, could stay for any time. One that gets past a zero of a divisor, as y*y' = t does at 0, could leave it in
// several ways.
bool Integration::meets_branch_point(Real h) {
  // As shares of the largest so far. Rounding keeps a divisor away from 0 by its square root.
  constexpr Real kRootAtZero = 1e-12L;
  constexpr Real kDivisorAtZero = 1e-8L;
  constexpr Real kAtRest = 1e-4L;
  constexpr Real kSteep = 1e4L;  // The fastest rate, as a multiple of the base's own.
  const Vector bases = field_.bases();
  watches_.resize(bases.size());
  bool meets = false;
  for (size_t k = 0; k < bases.size(); ++k) {
    BaseWatch& watch = watches_[k];
    const Real now = bases[k];
    const Real before = std::exchange(watch.base, now);
    const Real rate = std::abs(now - before) / h;
    watch.peak = std::max(watch.peak, std::abs(now));
    if (h < kFewestUnitsInStep * kRounding * std::abs(here_.t) || !std::isfinite(rate)) continue;
    watch.peak_rate = std::max(watch.peak_rate, rate);
    const bool is_there = field_.is_divisor(k)
                              ? std::abs(before) < kDivisorAtZero * watch.peak && watch.was_falling &&
                                    (now / before < 0 || now / before > 1)
                              : std::abs(now) < kRootAtZero * watch.peak && rate < kAtRest * watch.peak_rate;
    watch.was_falling = std::abs(now) < std::abs(before);
    meets |= is_there && fastest_rate(here_.jacobian, peaks.size()) * watch.peak > kSteep * watch.peak_rate;
  }
  return meets;
}

}  // namespace reckon::ode
