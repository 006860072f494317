// A solution at some places, as two methods found it.
#pragma once

#include <map>
#include "math/areas/numerical/first_order_system.h"

namespace reckon::ode {

// The error is taken as so many times the distance between the methods. The first is the more accurate by design.
constexpr Real kMarginOfAgreement = 10;
constexpr Real kGoalOfAccuracy = 1e-12L;  // Below it, a second pass is not worth its time.

struct Estimate {
  Real value;
  Real second;  // By the other method.
  Real error;
};

// Why a solution was followed no further.
struct Ending {
  std::string reason;  // A whole sentence, with the place.
  std::string advice = {};
  bool blows_up = false;  // Both methods found that.
};

struct Course {
  std::map<Real, std::vector<Estimate>> values;  // Of the wanted states, at each place that was reached.
  Vector peaks;                                  // The largest size of each of those.
  std::vector<Ending> endings;
  std::vector<std::string> notes;
  std::string methods;           // In words.
  bool may_have_others = false;  // Solutions.
};

enum class Purpose : std::uint8_t { digits, picture };

// For a picture, the course has further places between the given ones, where the solution changes fast.
Course follow_initial_values(const FirstOrderSystem& system, const Vector& places, Purpose purpose);
Course meet_boundary_values(const FirstOrderSystem& system, const Vector& places, Purpose purpose);
Course course_of(const FirstOrderSystem& system, const Vector& places, Purpose purpose);  // By the one that fits.
// For digits. The errors allow for rounded decimals in the places, and in those of conditions, impulses and jumps.
Course course_at(const Expr& equations, const Exprs& functions, const Exprs& places);

Real worst_relative_error(const Course& course);  // Of the values that are not exactly 0.

}  // namespace reckon::ode
