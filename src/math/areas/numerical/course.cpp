#include "math/areas/numerical/course.h"

#include <cmath>
#include "math/arith/critical.h"
#include "math/arith/decimal.h"
#include "math/term/impulse.h"

namespace reckon::ode {
namespace {

// The far end of what a rounded number may be. One that has more digits than the hardware stays as it is.
Expr moved_by_radius(const Expr& number) {
  if (!number.has_decimals()) return number;
  const Precision working(2L * std::numeric_limits<Real>::digits);
  const Ball value = enclose(number);
  const bool is_rough = value.finite() && value.accuracy() < std::numeric_limits<Real>::digits;
  return is_rough ? Expr(Rational(value.to_rational() + radius_of(value))) : number;
}

// Those in slopes and in values are covered by the noise of the second method.
Exprs decimals_beyond_noise(const Expr& equations) {
  const auto fixes_place = [](const Expr& e) { return is_sought_function(e) || e.is_among(kSteps | "mod"); };
  const Expr parts = any_part(equations, is_impulse) ? equations : list(parts_where(equations, fixes_place));
  return parts_where(parts, [](const Expr& e) { return e.is(Kind::decimal) && moved_by_radius(e) != e; });
}

Course course_through(const Expr& equations, const Exprs& functions, const Exprs& places) {
  FirstOrderSystem system(equations, functions);
  Vector numbers;
  for (const Expr& place : places) numbers.push_back(system.take_place(place));
  return course_of(system, numbers, Purpose::digits);
}

}  // namespace

Course course_at(const Expr& equations, const Exprs& functions, const Exprs& places) {
  Course course = course_through(equations, functions, places);
  const auto allow_for = [&](const Expr& moved_equations, const Exprs& moved_places) {
    if (!course.endings.empty()) return;
    const Course moved = course_through(moved_equations, functions, moved_places);
    if (!moved.endings.empty())
      fail(Fault::unable, "The rounded decimals have too few digits to tell if there is a value. Give exact numbers.");
    for (size_t k = 0; k < places.size(); ++k) {
      std::vector<Estimate>& estimates = course.values.at(place_on_line(places[k]));
      const std::vector<Estimate>& others = moved.values.at(place_on_line(moved_places[k]));
      for (size_t i = 0; i < others.size(); ++i) estimates[i].error += std::abs(others[i].value - estimates[i].value);
    }
  };
  if (const Exprs moved = mapped(places, moved_by_radius); moved != places) allow_for(equations, moved);
  for (const Expr& decimal : equations.has_decimals() ? decimals_beyond_noise(equations) : Exprs())
    allow_for(substitute(equations, decimal, moved_by_radius(decimal)), places);
  return course;
}

Course course_of(const FirstOrderSystem& system, const Vector& places, Purpose purpose) {
  Course course = (system.has_initial_values() ? follow_initial_values : meet_boundary_values)(system, places, purpose);
  for (const Impulse& impulse : system.impulses) {
    if (std::ranges::count(system.places, impulse.place) +
            (purpose == Purpose::digits ? std::ranges::count(places, impulse.place) : 0) ==
        0)
      continue;
    course.notes.push_back(fmt::format("At {}, conditions and values are those just before the impulse.",
                                       system.place_text(impulse.place)));
  }
  return course;
}

Real worst_relative_error(const Course& course) {
  Real worst = 0;
  for (const auto& [place, estimates] : course.values) {
    for (const Estimate& each : estimates) {
      if (each.value != 0 || each.second != 0) worst = std::max(worst, each.error / std::abs(each.value));
    }
  }
  return worst;
}

}  // namespace reckon::ode
