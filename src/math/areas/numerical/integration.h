// Carries a state along t with one kind of step at a time: chooses the sizes, stops at landmarks and finds switches.
#pragma once

#include <random>
#include "math/areas/numerical/field.h"

namespace reckon::ode {

constexpr Real kLargestState = 1e250L;  // Parts of a step are in double, and need room on both sides.
constexpr Real kSmallestState = 1e-250L;

enum class Stepper : std::uint8_t { radau, extrapolation, stiff_extrapolation };

enum class Halt : std::uint8_t {
  none,
  stalled,     // No step is small enough.
  overflowed,  // A state has passed kLargestState.
  stuck,       // Each side of a switch leads back to it.
  may_branch,  // The solution comes to rest at a zero under a root, or passes one of a divisor.
};

struct Route {
  Real length;              // Of the whole range.
  const Vector& landmarks;  // Rising.
  Vector floors;            // Below these sizes, the error that a state is allowed shrinks no further.
  bool follows_decay;       // A floor drops to kSmallestState once its state has been above it.
};

class Integration {
 public:
  // A `noisy` one adds to each step as much as rounding and the floors could. Where a problem amplifies that, it parts
  // from a run without noise, even if both would have made the same errors.
  Integration(Field& field, const Route& route, Real t, Vector y, Real first_step, bool noisy);

  // Until the target, or for so many steps. The value at an impulse is the one on its left.
  Halt advance(Stepper stepper, Real target, long most_steps);
  void restart(Real t, Vector y);

  Real t() const { return here_.t; }
  const Vector& y() const { return here_.y; }
  const Footing& last_footing() const { return before_; }  // From which the last step was taken.
  Real step_size() const { return h_; }
  Real floor_of(size_t state) const;

  Vector peaks;             // The largest size of each state so far.
  bool has_dipped = false;  // A state has fallen below its floor, and stayed there for a step.
  long steps = 0;
  double stiffness = 0;  // The integral of the fastest rate, which bounds the steps of an explicit method.

 private:
  struct Trial {
    Real h;
    Vector y;
    Real error;        // As a share of what is allowed. It is infinite if the step failed.
    Vector arguments;  // Of the switches, at the end.
  };

  Real next_stop(Real target) const;
  Halt step_toward(Stepper stepper, Real stop);
  bool take_footing();
  Real longest_step(Stepper stepper, Real direction) const;
  Real rounding_over(size_t state, Real h) const;
  Trial try_step(Stepper stepper, Real h);
  bool resolves_switches(const Trial& trial);
  Vector rates_of_switches(Real t, const Vector& y, const Vector& arguments, Real h);

  std::optional<Real> share_before_switch(const Vector& from, const Trial& trial) const;
  Trial up_to_switch(Stepper stepper, Trial past);
  void add_noise(Stepper stepper, Real h);
  void doubt_place_of_switch();
  void pass_impulse(Real sign);
  bool meets_branch_point(Real h);

  Field& field_;
  const Route& route_;
  Footing here_;
  Footing before_;
  Real h_;
  std::optional<std::minstd_rand> noise_;
  Vector slope_errors_;
  Vector owed_noise_;  // From switches. Added at once, it could carry a state back over its switch.
  Vector arguments_;   // Of the switches, here.
  Vector argument_peaks_;
  std::vector<bool> faint_;
  long switches_in_place_ = 0;  // In a row, with next to no way between them.
  struct BaseWatch {
    Real base = NAN;
    Real peak = 0;
    Real peak_rate = 0;
    bool was_falling = false;
  };
  std::vector<BaseWatch> watches_;
  Vector scratch_;
};

}  // namespace reckon::ode
